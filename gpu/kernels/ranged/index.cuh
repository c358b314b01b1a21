// The first launch of a generation of `ranged`: a prefix sum along every row.
//
// Beside each word of live cells goes the number that lie to its left. The live cells of any span
// of a row are then the difference of two look-ups, however long it is. The index also holds what
// lies beyond the edges, so the kernels that read it have no edges to think of.
//
// A warp takes a row, 32 words at a time, and sums across its lanes with five shuffles.
#pragma once

#include "core/base/bits.hpp"
#include "gpu/kernels/ranged/states.cuh"

namespace warplife::gpu::ranged {

// The 32 cells from x on, which is a multiple of 32 and may be off the board.
__device__ inline uint32_t live_from(const Board& board, int x, int y) {
  const auto live_around = [&](int cell) { return Planes(board, cell >> 5, y).alive(); };
  if (x >= 0 && x + word_cells <= board.width) return live_around(x);
  if (board.edges == Edges::dead) {
    return x < 0 || x >= board.width ? 0 : live_around(x) & low_bits<uint32_t>(board.width - x);
  }
  uint32_t cells = 0;
  x = wrapped(x, board.width);  // A torus may be smaller than the range.
  for (int filled = 0; filled < word_cells;) {
    const int count = min(word_cells - (x & 31), board.width - x);
    cells |= (live_around(x) >> (x & 31) & low_bits<uint32_t>(count)) << filled;
    filled += count;
    x = x + count == board.width ? 0 : x + count;
  }
  return cells;
}

__global__ void __launch_bounds__(block_threads)
    index_rows(const Board board, const RowIndex index) {
  const int lane = static_cast<int>(threadIdx.x);
  const int row = static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y);
  if (row >= index.rows) return;
  const int y = row - index.rows_above;
  const int source = wrapped(y, board.height);
  const bool dead = board.edges == Edges::dead && source != y;
  CountedWord* words = index.at(-index.words_left, y);

  uint32_t before = 0;
  for (int first = 0; first < index.pitch; first += warp_lanes) {
    const int word = first + lane;
    const bool wanted = word < index.pitch;  // Spare lanes stay, for the shuffles.
    const uint32_t live =
        wanted && !dead ? live_from(board, (word - index.words_left) * word_cells, source) : 0;
    const uint32_t own = __popc(live);
    uint32_t sum = own;
#pragma unroll
    for (int by = 1; by < warp_lanes; by *= 2) {
      const uint32_t from_left = __shfl_up_sync(all_lanes, sum, by);
      if (lane >= by) sum += from_left;
    }
    if (wanted) words[word] = {live, before + sum - own};
    before += __shfl_sync(all_lanes, sum, warp_lanes - 1);
  }
}

// How many live cells of the row lie left of bit x % 32 of this word.
__device__ inline uint32_t live_before(CountedWord word, int x) {
  return word.before + __popc(word.live & ~(~0U << (x & 31)));
}

}  // namespace warplife::gpu::ranged
