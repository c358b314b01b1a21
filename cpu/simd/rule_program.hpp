// A rule as a list of gates that the pipeline runs on whole vectors: a binary decision diagram.
#pragma once

#include <cstdint>
#include <vector>

#include "core/life/rule.hpp"

namespace warplife::cpu::simd {

struct RuleProgram {
  enum class Kind {
    conway,  // Has a circuit of its own, and no gates here.
    totals,  // The inputs are the cell, then the ones, twos, fours and eights of all nine cells.
    cells,   // The inputs are the nine cells, from the south-east as Rule numbers them.
  };

  // Wires 0 and 1 are those constants. The inputs follow, then the output of each gate.
  static constexpr int first_input = 2;
  static constexpr int first_gate = first_input + 9;
  static constexpr int most_gates = 141;  // No diagram of nine inputs is larger.

  struct Gate {
    uint8_t if_clear = 0;
    uint8_t if_set = 0;
    uint8_t choice = 0;

    bool operator==(const Gate&) const = default;
  };

  Kind kind = Kind::conway;
  std::vector<Gate> gates;
  uint8_t output = 0;
  int states = 2;  // With more, the gates give the live cells as if none were dying.

  double gate_count() const;  // For a vector of cells, with the adders.
};

RuleProgram compile(const Rule& rule);  // A plain rule, or one of Generations.

}  // namespace warplife::cpu::simd
