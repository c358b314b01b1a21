// Cells on their way between layouts, as 64 in plain order.
#pragma once

#include "gpu/board/access.cuh"

namespace warplife::gpu {

// Bits 0, 4, 8 ... 60, closed up.
__device__ inline uint32_t gather_fourths(uint64_t bits) {
  bits &= 0x1111111111111111;
  bits = (bits | bits >> 3) & 0x0303030303030303;
  bits = (bits | bits >> 6) & 0x000F000F000F000F;
  bits = (bits | bits >> 12) & 0x000000FF000000FF;
  return (bits | bits >> 24) & 0xFFFF;
}

__device__ inline uint64_t spread_to_fourths(uint32_t sixteen) {
  uint64_t bits = sixteen & 0xFFFF;
  bits = (bits | bits << 24) & 0x000000FF000000FF;
  bits = (bits | bits << 12) & 0x000F000F000F000F;
  bits = (bits | bits << 6) & 0x0303030303030303;
  return (bits | bits << 3) & 0x1111111111111111;
}

__device__ inline Group woven(uint64_t first_half, uint64_t second_half) {
  Group group;
  for (int j = 0; j < group_words; ++j) {
    group.word[j] = gather_fourths(first_half >> j) | gather_fourths(second_half >> j) << 16;
  }
  return group;
}

__device__ inline uint64_t unwoven(const Group& group, int half) {
  uint64_t cells = 0;
  for (int j = 0; j < group_words; ++j) cells |= spread_to_fourths(group.word[j] >> half * 16) << j;
  return cells;
}

// Like SoupGenerator, these give the 64 cells from a place counted from their corner. Cells left
// or right of the source may be anything.
struct BitmapSource {
  const uint64_t* words;
  int64_t words_per_row;

  __device__ uint64_t cells(int64_t x, int64_t y) const {
    return cells_from(x, [&](int64_t index) -> uint64_t {
      return index >= 0 && index < words_per_row ? words[y * words_per_row + index] : 0;
    });
  }
};

struct BoardSource {
  Board board;
  Point corner;
  int plane = 0;

  __device__ uint64_t cells(int64_t x, int64_t y) const {
    return cells_from(corner.x + x, [&](int64_t index) -> uint64_t {
      if (index < 0 || 64 * index >= board.width) return 0;
      return unwoven(load_group(board, index / 2, corner.y + y, plane), index % 2);
    });
  }
};

constexpr int64_t columns_under(Rect area) {
  return divide_up(area.right(), group_cells) - area.x / group_cells;
}

template <typename Source>
__global__ void paste_groups(const Board board, const Rect area, const Source source,
                             const int plane) {
  const int64_t row = linear_thread() / columns_under(area);
  if (row >= area.height) return;
  const int column = area.x / group_cells + linear_thread() % columns_under(area);
  const int y = area.y + row;
  const int x = column * group_cells - area.x;

  Group group = woven(source.cells(x, row), source.cells(x + 64, row));
  if (x < 0 || x + group_cells > area.width) {
    group = select(cell_range(-x, area.width - x), group, load_group(board, column, y, plane));
  }
  store_group(board, column, y, group, plane);
}

template <typename Source>
void paste(const Board& board, Rect area, const Source& source, cudaStream_t stream,
           int plane = 0) {
  launch(paste_groups<Source>, linear(columns_under(area) * area.height, stream), board, area,
         source, plane);
}

}  // namespace warplife::gpu
