#include "cpu/hashlife/leaves.hpp"

#include <algorithm>

namespace warplife::cpu::hashlife {
namespace {

// A state's bits fill its block in reading order, and the rest of the block stays clear.
constexpr int block = 1 << ByteLeaf::scale;
constexpr int rows_used = 8 / block;
constexpr uint32_t block_row = (1U << block) - 1;

}  // namespace

BitLeaf BitLeaf::from(const tree::Tile& tile) {
  BitLeaf leaf;
  for (int y = 0; y < tree::tile_side; ++y) leaf.rows[place_of(y)] = tile[y];
  return leaf;
}

tree::Tile BitLeaf::tile() const {
  tree::Tile tile;
  for (int y = 0; y < tree::tile_side; ++y) tile[y] = rows[place_of(y)];
  return tile;
}

ByteLeaf ByteLeaf::from(const tree::Tile& tile) {
  ByteLeaf leaf{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      for (int row = 0; row < rows_used; ++row) {
        leaf.states[y * side + x] |= (tile[y * block + row] >> x * block & block_row)
                                     << row * block;
      }
    }
  }
  return leaf;
}

tree::Tile ByteLeaf::tile() const {
  tree::Tile tile{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      for (int row = 0; row < rows_used; ++row) {
        tile[y * block + row] |= (states[y * side + x] >> row * block & block_row) << x * block;
      }
    }
  }
  return tile;
}

float ByteLeaf::density() const {
  return 1 - static_cast<float>(std::ranges::count(states, 0)) / (side * side);
}

}  // namespace warplife::cpu::hashlife
