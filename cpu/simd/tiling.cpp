#include "cpu/simd/tiling.hpp"

#include <limits>

namespace warplife::cpu::simd {

// Tall tiles spend less on halos, and short ones fill stacks and threads more evenly.
Tiling::Tiling(Size board, int threads)
    : board_(board), columns_(divide_up(board.width, tile_width)) {
  // Even so, a thread that is held up must not leave the others idle for long.
  const int64_t tallest = threads == 1 ? 2048 : 512;
  int64_t best_height = 1;
  int64_t least_rows = std::numeric_limits<int64_t>::max();
  for (tile_height_ = block_rows; tile_height_ <= tallest; tile_height_ += block_rows) {
    const int64_t rows = divide_up(stacks(), threads) * (tile_height_ + 2 * halo);
    if (rows >= least_rows) continue;
    least_rows = rows;
    best_height = tile_height_;
  }
  tile_height_ = best_height;
}

std::vector<Rect> Tiling::stack(int64_t index) const {
  std::vector<Rect> stack;
  const int64_t first = index * tiles_per_stack;
  for (int64_t tile = first; tile < std::min(first + tiles_per_stack, tiles()); ++tile) {
    const Point corner{tile % columns_ * tile_width, tile / columns_ * tile_height_};
    stack.push_back(intersection(rect_at(corner, {tile_width, tile_height_}), whole(board_)));
  }
  return stack;
}

}  // namespace warplife::cpu::simd
