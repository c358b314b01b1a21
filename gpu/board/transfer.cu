// Moving rectangles of cells into and out of a board.
#include "gpu/board/operations.hpp"
#include "gpu/board/sources.cuh"

namespace warplife::gpu {
namespace {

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
