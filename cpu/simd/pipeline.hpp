#pragma once

#include <span>
#include <stop_token>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "cpu/simd/rule_program.hpp"

namespace warplife::cpu::simd {

struct Pass {
  const Bitmap& from;
  Bitmap& to;
  Edges edges;
  const RuleProgram& program;
  int generations;  // From 1 to pass_depth.
};

// Writes one stack's tiles of `to`, or only some of them after a stop request.
void advance_stack(const Pass& pass, std::span<const Rect> tiles, const std::stop_token& stop);

}  // namespace warplife::cpu::simd
