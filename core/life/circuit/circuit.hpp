// A two-state rule as logic gates, which work on a word of cells at once. Their number is what
// limits the dense engines on both processors, so each rule's circuit is searched for.
//
// Read network.hpp for how one is held, synthesis.hpp for how gates are found, and minimise.cpp for
// the search.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/life/rule.hpp"

namespace warplife {

struct Gate {
  // The tables of gates with two inputs, of which there are no others.
  static constexpr uint8_t both = 0xC0;
  static constexpr uint8_t either = 0xFC;
  static constexpr uint8_t differ = 0x3C;
  static constexpr uint8_t only_second = 0x0C;

  std::array<uint16_t, 3> inputs{};  // Wires.
  uint8_t table = 0;                 // Bit 4a + 2b + c is the output for inputs a, b and c.

  int input_count() const { return ((table >> 1 ^ table) & 0x55) != 0 ? 3 : 2; }

  bool operator==(const Gate&) const = default;
};

// What a processor does in one instruction.
enum class GateInputs {
  two = 2,    // AVX2, SSE and NEON.
  three = 3,  // AVX-512 and CUDA.
};

struct RuleGates {
  // A row's wires are its left cell, its middle one and its right one, then these gates' outputs.
  // They serve the three rows that touch it, so they are paid for once.
  std::vector<Gate> of_row;

  // Here the wires are those of the row above, the cell's own row and the row below, then these
  // gates' outputs. The last is the cell's next state.
  std::vector<Gate> of_square;

  int row_wires() const { return 3 + static_cast<int>(of_row.size()); }
  int count() const { return static_cast<int>(of_row.size() + of_square.size()); }

  bool operator==(const RuleGates&) const = default;
};

// Few gates for Rule::next(), and the same ones on every machine. The first call for a rule takes
// about a tenth of a second, or a hundredth if it is Life-like.
RuleGates minimised_gates(const Rule& rule, GateInputs inputs);

}  // namespace warplife
