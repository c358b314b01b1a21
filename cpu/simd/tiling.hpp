// How a pass is cut up. A tile is read with a halo as wide as the pass is deep. Errors creep in
// from the rim at one cell a generation, so they never reach the tile itself, and tiles need
// nothing from each other until the pass ends.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/geometry.hpp"

namespace warplife::cpu::simd {

inline constexpr int pass_depth = 16;  // Generations. Main memory is touched once for all of them.
inline constexpr int halo = pass_depth;
inline constexpr int tile_span = 512;  // Columns, with both halos: a cache line, and a wide vector.
inline constexpr int tile_width = tile_span - 2 * halo;
inline constexpr int tiles_per_stack = 8;  // Computed together, one in each bit of a byte.
inline constexpr int block_rows = 16;      // That move down the pipeline together.

// Tiles are numbered in reading order, so those of a stack are mostly adjacent in memory.
class Tiling {
 public:
  // With the height of tile that lets these threads finish soonest.
  Tiling(Size board, int threads);

  int64_t stacks() const { return divide_up(tiles(), tiles_per_stack); }

  // In a generation, with the halos and with what pads a stack.
  double cells_computed() const {
    return static_cast<double>(stacks() * tiles_per_stack * tile_span * (tile_height_ + 2 * halo));
  }

  // Without their halos. The last stack may have fewer than eight.
  std::vector<Rect> stack(int64_t index) const;

 private:
  int64_t tiles() const { return columns_ * divide_up(board_.height, tile_height_); }

  Size board_;
  int64_t columns_;
  int64_t tile_height_ = 1;
};

}  // namespace warplife::cpu::simd
