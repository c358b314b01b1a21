// Golly's macrocell (.mc): a quadtree in which equal squares are written once. With two states its
// leaves are pictures of 8x8 cells. With more, they are nodes of level 1 that list four states.
#pragma once

#include <array>

#include "core/formats/format.hpp"

namespace warplife::formats::macrocell {

inline constexpr int leaf_level = 3;  // A leaf's 8x8 cells are one word, with a row in each byte.

using Children = std::array<uint32_t, 4>;  // NW, NE, SW and SE, by number; 0 is empty.

// Between a leaf and a tile there is one level, of blocks.
inline constexpr int block_level = leaf_level + 1;
static_assert(tree::tile_level == block_level + 1);

inline Point child_corner(int level, int child) {
  const int64_t half = int64_t{1} << (level - 1);
  return {child % 2 * half, child / 2 * half};
}

// Golly's y axis points up inside its tree, which leaves the root's middle at (0, 1).
inline Box root_square(int level) {
  const Int side = power_of_two(level);
  return centred(Box{0, 0, side, side}).moved({0, 1});
}

Losses write(const Pattern& pattern, const ByteSink& sink);

}  // namespace warplife::formats::macrocell
