// `ranged`, for Moore's square: slide the window down, and count only what enters and leaves it.
//
// At range 16 a cell has 1,088 neighbours, but the cell below shares all but two rows of them. So a
// thread keeps the totals of 32 cells in registers and walks down a band of the board, adding the
// row that enters and taking away the row that leaves. index.cuh and totals.cuh make a row's cost
// the same at any length. That is about ten instructions a cell, and they are what limits it: in
// memory a cell stays one bit.
//
// The price is the start. A band must slide over a whole window before it has its first totals,
// which at range 500 is most of its work.
#pragma once

#include "gpu/kernels/intrinsics.cuh"
#include "gpu/kernels/ranged/totals.cuh"

namespace warplife::gpu::ranged {

template <bool summarised>
__global__ void __launch_bounds__(block_threads, least_blocks)
    slide_window(const Generation job, const Window window, const int band_rows) {
  // Each lane looks up a different total, which shared memory serves far faster than a cache.
  uint4* summary = shared_memory();
#pragma unroll 1
  for (int i = static_cast<int>(threadIdx.x); i < job.outcomes.summary_bytes / 16;
       i += block_threads) {
    summary[i] = job.outcomes.summary[i];
  }
  __syncthreads();

  const unsigned thread = blockIdx.x * block_threads + threadIdx.x;
  const unsigned words = words_for(job.from.width);
  const int word = static_cast<int>(thread % words);
  const int top = static_cast<int>(thread / words) * band_rows;
  const int bottom = min(top + band_rows, job.from.height);
  if (top >= bottom) return;

  Totals totals;
  const CountedWord* leaving = job.index.at(word, top + window.top);
  const CountedWord* entering = leaving;
  for (int y = window.top; y < window.bottom; ++y, entering += job.index.pitch) {
    totals.slide(window_row(entering, window.left, window.right), {});
  }
#pragma unroll 1
  for (int y = top; y < bottom; ++y, entering += job.index.pitch, leaving += job.index.pitch) {
    // Every load is under way before the first is needed.
    const Planes cells(job.from, word, y);
    const uint32_t lowest = cells[0];
    const WindowRow below = window_row(entering, window.left, window.right);
    const WindowRow above = window_row(leaving, window.left, window.right);
    const Verdicts verdicts =
        totals.look_up<summarised>(reinterpret_cast<const uint8_t*>(summary), job.outcomes);
    totals.slide(below, above);
    write_next(cells, lowest, verdicts, job.states, Planes(job.to, word, y));
  }
}

}  // namespace warplife::gpu::ranged
