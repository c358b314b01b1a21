// Rotating or transposing a packed board, with no shared or local memory.
//
// A warp takes a square of 128 x 128 cells. Lane b loads rows 4b to 4b + 3, so rows are interleaved
// as the layout's columns are, and word j of every lane's row i is a 32 x 32 tile of bits. Each of
// the 16 tiles is transposed across the warp's registers, and comes out as word i of row j.
// A rotation is a transposition that reads, or writes, the rows from the bottom up.
#include "gpu/board/access.cuh"
#include "gpu/board/operations.hpp"

namespace warplife::gpu {
namespace {

// Each lane has a row of the tile. Five times, lanes swap the off-diagonal quarters of every
// square: first of the whole tile, and last of the 2 x 2 ones.
__device__ uint32_t transpose_tile(uint32_t row, int lane) {
  uint32_t left_halves = 0x0000FFFF;
#pragma unroll
  for (int half = 16; half > 0; half /= 2, left_halves ^= left_halves << half) {
    const uint32_t other = __shfl_xor_sync(all_lanes, row, half);
    row = (lane & half) == 0 ? (row & left_halves) | (other & left_halves) << half
                             : (row & ~left_halves) | (other & ~left_halves) >> half;
  }
  return row;
}

__global__ void transpose_squares(const Board from, const Board to, const Turn turn) {
  const int lane = static_cast<int>(threadIdx.x) % warp_lanes;
  const int64_t square = linear_thread() / warp_lanes;
  const int from_column = square % groups_across(from.width);
  const int to_column = square / groups_across(from.width);
  if (to_column >= groups_across(to.width)) return;

  Group turned_rows[group_words];
#pragma unroll
  for (int i = 0; i < group_words; ++i) {
    const int y = min(to_column * group_cells + 4 * lane + i, from.height - 1);
    const Group row =
        group_at(from, from_column, turn == Turn::clockwise ? from.height - 1 - y : y);
#pragma unroll
    for (int j = 0; j < group_words; ++j) {
      turned_rows[j].word[i] = transpose_tile(row.word[j], lane);
    }
  }
#pragma unroll
  for (int j = 0; j < group_words; ++j) {
    const int y = from_column * group_cells + 4 * lane + j;
    if (y >= to.height) break;
    group_at(to, to_column, turn == Turn::anticlockwise ? to.height - 1 - y : y) = turned_rows[j];
  }
}

}  // namespace

void transpose_cells(const Board& from, const Board& to, Turn turn, cudaStream_t stream) {
  const int64_t squares = int64_t{groups_across(from.width)} * groups_across(to.width);
  for (int plane = 0; plane < from.planes; ++plane) {
    launch(transpose_squares, linear(squares * warp_lanes, stream), from.plane(plane),
           to.plane(plane), turn);
  }
}

}  // namespace warplife::gpu
