#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "cpu/simd/rule_program.hpp"
#include "cpu/simd/tiling.hpp"

namespace warplife::cpu::simd {

struct Pass {
  const Bitmap& from;
  Bitmap& to;
  Edges edges;
  const RuleProgram& program;
  int generations;  // From 1 to pass_depth.
};

// Writes one stack's tiles of `to`, or only some of them after a stop request.
void advance_stack(const Pass& pass, const Stack& stack, const std::stop_token& stop);

// The rule alone, this many times over, on one block that stays in the first-level cache.
void run_stages(const RuleProgram& program, int64_t stages);

// Those two, for the target that is chosen or for one in particular.
struct CompiledPipeline {
  std::string target = current_target();
  decltype(&simd::advance_stack) advance_stack = simd::advance_stack;
  decltype(&simd::run_stages) run_stages = simd::run_stages;
};

// One for each of targets(), whichever is chosen.
std::vector<CompiledPipeline> compiled_pipelines();

}  // namespace warplife::cpu::simd
