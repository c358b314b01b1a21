// Reducing a board to a view, and writing a view into the window's texture.
#include "gpu/board/operations.hpp"
#include "gpu/board/squares.cuh"

namespace warplife::gpu {
namespace {

__device__ int count_square(const Board& board, Point square, int level) {
  const int side = 1 << level;
  const int left = square.x << level;
  const int top = square.y << level;
  if (level == 0 && board.layout == Layout::bytes) return board.row(top)[left] & 1;
  const int column = left / group_cells;
  const int first = left % group_cells;
  const Group inside = cell_range(first, first + side) & cells_on_board(board, column);
  const int end = min(top + side, board.height);
  int count = 0;
#pragma unroll 4
  for (int y = top; y < end; ++y) count += population(load_group(board, column, y) & inside);
  return count;
}

__global__ void shade_squares(const Board board, const ViewRegion region, Shade* shades) {
  const Point texel = own_place(region.texels);
  if (texel.y >= region.texels.bottom()) return;
  shades[linear_thread()] = shade(count_square(board, texel, region.level), region.level);
}

__global__ void sum_squares(const Board board, const ViewRegion region, const Rect squares,
                            Count* counts) {
  const Point square = own_place(squares);
  if (square.y >= squares.bottom()) return;
  const int count = count_square(board, square, max_square_level);
  if (count > 0) atomicAdd(&counts[texel_over(square, region)], Count(count));
}

__global__ void shade_counted(const Count* counts, int64_t texels, int level, Shade* shades) {
  if (linear_thread() < texels) shades[linear_thread()] = shade(counts[linear_thread()], level);
}

__device__ Shade as_stored(Shade shade) { return shade; }

// Red is the first byte in memory.
__device__ uint32_t as_stored(uint32_t colour) {
  return 0xFF000000 | (colour & 0xFF) << 16 | (colour & 0xFF00) | colour >> 16;
}

template <typename Texel>
__global__ void copy_to_surface(const Texel* texels, const Size size, cudaSurfaceObject_t surface) {
  const Point texel = own_place(whole(size));
  if (texel.y >= size.height) return;
  // A surface counts x in bytes. What falls outside the texture is dropped.
  surf2Dwrite(as_stored(texels[linear_thread()]), surface, texel.x * sizeof(Texel), texel.y,
              cudaBoundaryModeZero);
}

}  // namespace

uint64_t view_scratch_bytes(ViewRegion region) {
  return region.level > max_square_level ? region.texels.size().cells() * sizeof(Count) : 0;
}

void reduce_cells(const Board& board, ViewRegion region, void* scratch, Shade* shades,
                  cudaStream_t stream) {
  const Rect texels = region.texels;
  if (region.level <= max_square_level) {
    launch(shade_squares, linear(texels.size().cells(), stream), board, region, shades);
    return;
  }
  const Rect squares = squares_under(region, board);
  auto* counts = static_cast<Count*>(scratch);
  launch(sum_squares, linear(squares.size().cells(), stream), board, region, squares, counts);
  shade_counts(counts, texels.size().cells(), region.level, shades, stream);
}

void shade_counts(const Count* counts, int64_t texels, int level, Shade* shades,
                  cudaStream_t stream) {
  // From this level on, any life is the faintest shade.
  launch(shade_counted, linear(texels, stream), counts, texels, std::min(level, 31), shades);
}

void write_surface(const Shade* shades, Size size, cudaSurfaceObject_t surface,
                   cudaStream_t stream) {
  launch(copy_to_surface<Shade>, linear(size.cells(), stream), shades, size, surface);
}

void write_surface(const uint32_t* colours, Size size, cudaSurfaceObject_t surface,
                   cudaStream_t stream) {
  launch(copy_to_surface<uint32_t>, linear(size.cells(), stream), colours, size, surface);
}

}  // namespace warplife::gpu
