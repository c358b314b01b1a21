// Moving rectangles of cells into and out of a board, by way of 64 cells in plain order.
#include "gpu/board/access.cuh"
#include "gpu/board/operations.hpp"

namespace warplife::gpu {
namespace {

// Bits 0, 4, 8 ... 60, closed up.
__device__ uint32_t gather_fourths(uint64_t bits) {
  bits &= 0x1111111111111111;
  bits = (bits | bits >> 3) & 0x0303030303030303;
  bits = (bits | bits >> 6) & 0x000F000F000F000F;
  bits = (bits | bits >> 12) & 0x000000FF000000FF;
  return (bits | bits >> 24) & 0xFFFF;
}

__device__ uint64_t spread_to_fourths(uint32_t sixteen) {
  uint64_t bits = sixteen & 0xFFFF;
  bits = (bits | bits << 24) & 0x000000FF000000FF;
  bits = (bits | bits << 12) & 0x000F000F000F000F;
  bits = (bits | bits << 6) & 0x0303030303030303;
  return (bits | bits << 3) & 0x1111111111111111;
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

  __device__ uint64_t cells(int64_t x, int64_t y) const {
    return cells_from(corner.x + x, [&](int64_t index) -> uint64_t {
      if (index < 0 || 64 * index >= board.width) return 0;
      const Group group = load_group(board, index / 2, corner.y + y);
      uint64_t word = 0;
      for (int j = 0; j < group_words; ++j) {
        word |= spread_to_fourths(group.word[j] >> index % 2 * 16) << j;
      }
      return word;
    });
  }
};

constexpr int64_t columns_under(Rect area) {
  return divide_up(area.right(), group_cells) - area.x / group_cells;
}

template <typename Source>
__global__ void paste_groups(const Board board, const Rect area, const Source source) {
  const int64_t row = linear_thread() / columns_under(area);
  if (row >= area.height) return;
  const int column = area.x / group_cells + linear_thread() % columns_under(area);
  const int y = area.y + row;
  const int x = column * group_cells - area.x;

  const uint64_t first_half = source.cells(x, row);
  const uint64_t second_half = source.cells(x + 64, row);
  Group group;
  for (int j = 0; j < group_words; ++j) {
    group.word[j] = gather_fourths(first_half >> j) | gather_fourths(second_half >> j) << 16;
  }
  if (x < 0 || x + group_cells > area.width) {
    group = select(cell_range(-x, area.width - x), group, load_group(board, column, y));
  }
  store_group(board, column, y, group);
}

template <typename Source>
void paste(const Board& board, Rect area, const Source& source, cudaStream_t stream) {
  launch(paste_groups<Source>, linear(columns_under(area) * area.height, stream), board, area,
         source);
}

__global__ void export_words(const BoardSource source, const Size size, uint64_t* words) {
  const int64_t words_per_row = divide_up(size.width, 64);
  const int64_t y = linear_thread() / words_per_row;
  const int64_t x = linear_thread() % words_per_row * 64;
  if (y >= size.height) return;
  words[linear_thread()] = source.cells(x, y) & low_bits<uint64_t>(size.width - x);
}

}  // namespace

void export_cells(const Board& board, Rect area, uint64_t* words, cudaStream_t stream) {
  launch(export_words, linear(divide_up(area.width, 64) * area.height, stream),
         BoardSource{board, area.corner()}, area.size(), words);
}

void import_cells(const Board& board, Rect area, const uint64_t* words, cudaStream_t stream) {
  paste(board, area, BitmapSource{words, divide_up(area.width, 64)}, stream);
}

void fill_cells(const Board& board, Rect area, Soup soup, cudaStream_t stream) {
  paste(board, area, SoupGenerator(soup), stream);
}

void copy_cells(const Board& board, Rect area, const Board& source, Point source_corner,
                cudaStream_t stream) {
  paste(board, area, BoardSource{source, source_corner}, stream);
}

}  // namespace warplife::gpu
