#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/life/tree/nodes.hpp"
#include "cpu/simd/rule_program.hpp"

namespace warplife::cpu::hashlife {

// A tile, with its rows in the order that the base case wants them: 0, 8, 16, 24, 1, 9 and so on.
struct alignas(64) Leaf {
  std::array<uint32_t, tree::tile_side> rows;

  static constexpr int place_of(int row) { return row % 8 * 4 + row / 8; }
};

using FourLeaves = std::array<const Leaf*, 4>;  // In a Quad's order.

// For each 64x64 square, the 32x32 cells in its middle after 0 to 16 generations.
void advance_middles(const simd::RuleProgram& rule, int generations,
                     std::span<const FourLeaves> squares, Leaf* middles);

}  // namespace warplife::cpu::hashlife
