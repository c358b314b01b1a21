// `ranged`, for any other neighbourhood: a thread adds up its spans of rows, for 32 cells at once.
//
// With index.cuh and totals.cuh, a span costs the same at any length. A diamond or a circle has one
// in each row, so its cost grows with the range and not with the area. It is limited by four
// instructions for each span of each cell. Compare slide.cuh, where cells share their rows.
#pragma once

#include "gpu/kernels/ranged/totals.cuh"

namespace warplife::gpu::ranged {

__global__ void __launch_bounds__(block_threads, least_blocks)
    sum_spans(const Generation job, const Span* spans, const int count, const Stretch stretch) {
  const int thread = static_cast<int>(blockIdx.x * block_threads + threadIdx.x);
  if (thread >= stretch.words) return;
  const unsigned words = words_for(job.from.width);
  const int word = static_cast<int>((stretch.word + thread) % words);
  const int y = stretch.y + static_cast<int>((stretch.word + thread) / words);

  Totals totals;
#pragma unroll 1
  for (int i = 0; i < count; ++i) {
    const Span span = spans[i];
    totals.slide(window_row(job.index.at(word, y + span.y), span.left, span.right), {});
  }
  const Planes cells(job.from, word, y);
  write_next(cells, cells[0], totals.look_up<false>(job.outcomes.by_total, job.outcomes),
             job.states, Planes(job.to, word, y));
}

}  // namespace warplife::gpu::ranged
