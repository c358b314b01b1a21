// A rule as something that the pipeline can run on whole vectors.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/life/rule.hpp"
#include "cpu/simd/column_code.hpp"
#include "cpu/simd/targets.hpp"

namespace warplife::cpu::simd {

// run_program() takes this many rows, and lays them out this far apart.
inline constexpr ColumnShape wire_shape{.rows = 8, .pitch = 64};

struct RuleProgram {
  enum class Kind {
    conway,  // Has a circuit of its own, and no code here.
    gates,
  };

  Kind kind = Kind::conway;
  std::shared_ptr<const ColumnCode> for_blocks;  // Those of layout.hpp.
  std::shared_ptr<const ColumnCode> for_wires;
  int states = 2;         // With more, the code gives the live cells as if none were dying.
  double gate_count = 0;  // For a vector of cells.
};

// A plain rule, or one of Generations. It is right on any target, and fastest on this one.
RuleProgram compile(const Rule& rule, const std::string& target = current_target());

}  // namespace warplife::cpu::simd
