// The squares at the bottom of the tree.
//
// With two states a leaf is a tile: 32x32 cells at a bit each. With more it is 8x8 cells at a byte
// each, and passes for a tile in which every cell is a block of 4x4 bits. The tree is then that of
// a two-state pattern, magnified, so the recursion and all that moves, crops or tiles a tree work
// on it unchanged.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/life/tree/nodes.hpp"

namespace warplife::cpu::hashlife {

// Its rows are in the order that the base case wants them: 0, 8, 16, 24, 1, 9 and so on.
struct alignas(64) BitLeaf {
  std::array<uint32_t, tree::tile_side> rows;

  static constexpr int place_of(int row) { return row % 8 * 4 + row / 8; }

  static BitLeaf from(const tree::Tile& tile);
  tree::Tile tile() const;
  float density() const { return tree::density_of(rows); }
};

struct alignas(64) ByteLeaf {
  static constexpr int scale = 2;  // The log of the magnification.
  static constexpr int level = tree::tile_level - scale;
  static constexpr int side = 1 << level;

  std::array<uint8_t, size_t{side} * side> states;  // In reading order.

  static ByteLeaf from(const tree::Tile& tile);
  tree::Tile tile() const;
  float density() const;  // The share of cells that are not dead.
};

enum class Leaves { bits, bytes };

// Calls visit(std::type_identity<Leaf>()) for the type of those leaves.
template <typename Visit>
[[gnu::always_inline]] inline auto with_type_of(Leaves leaves, Visit visit) {
  return leaves == Leaves::bits ? visit(std::type_identity<BitLeaf>())
                                : visit(std::type_identity<ByteLeaf>());
}

template <typename Leaf>
using Four = std::array<const Leaf*, 4>;  // In a Quad's order.

template <typename Leaf>
[[gnu::always_inline]] inline void prefetch(const Leaf& leaf) {
  for (size_t line = 0; line < sizeof leaf; line += 64) {
    __builtin_prefetch(reinterpret_cast<const char*>(&leaf) + line);
  }
}

// A bit for each of eight states, set if it has any bit of `mask`.
inline uint32_t which_have(const uint8_t* states, uint8_t mask) {
  constexpr uint64_t each_byte = 0x0101010101010101;
  constexpr uint64_t low = 0x7F * each_byte;
  uint64_t word;
  std::memcpy(&word, states, sizeof word);
  word &= mask * each_byte;
  // The sum carries into each byte's top bit, and the product gathers those in the top byte.
  return ((((word & low) + low) | word) & ~low) * 0x0002040810204081 >> 56;
}

}  // namespace warplife::cpu::hashlife
