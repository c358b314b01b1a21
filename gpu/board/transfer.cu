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

// One plane of a soup whose live cells are in several states.
struct SoupPlane {
  SoupGenerator generator;
  int states;
  int plane;

  __device__ uint64_t cells(int64_t x, int64_t y) const {
    const uint64_t live = generator.cells(x, y);
    uint64_t bits = 0;
#pragma unroll 1
    for (int i = 0; i < 64 && live != 0; ++i) {
      bits |= static_cast<uint64_t>(generator.state(x + i, y, states) >> plane & 1) << i;
    }
    return bits & live;
  }
};

}  // namespace

void export_cells(const Board& board, Rect area, int plane, uint64_t* words, cudaStream_t stream) {
  launch(export_words, linear(divide_up(area.width, 64) * area.height, stream),
         BoardSource{board, area.corner(), plane}, area.size(), words);
}

void import_cells(const Board& board, Rect area, int plane, const uint64_t* words,
                  cudaStream_t stream) {
  paste(board, area, BitmapSource{words, divide_up(area.width, 64)}, stream, plane);
}

void clear_planes(const Board& board, Rect area, int first_plane, cudaStream_t stream) {
  for (int plane = first_plane; plane < board.planes; ++plane) {
    paste(board, area, SoupGenerator(no_cells), stream, plane);
  }
}

void fill_cells(const Board& board, Rect area, Soup soup, int states, cudaStream_t stream) {
  if (states == 2) {
    paste(board, area, SoupGenerator(soup), stream);
    return clear_planes(board, area, 1, stream);
  }
  for (int plane = 0; plane < board.planes; ++plane) {
    paste(board, area, SoupPlane{SoupGenerator(soup), states, plane}, stream, plane);
  }
}

void copy_cells(const Board& board, Rect area, const Board& source, Point source_corner,
                cudaStream_t stream) {
  for (int plane = 0; plane < board.planes; ++plane) {
    paste(board, area, BoardSource{source, source_corner, plane}, stream, plane);
  }
}

}  // namespace warplife::gpu
