// One thread's walk along a line of the board: all that `row-per-thread` and `column-per-thread`
// do. They differ only in `downward`.
#pragma once

#include "gpu/kernels/neighbours.cuh"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {

// A thread loads for this many cells at once. One at a time, both engines would only be waiting
// for memory's delay, and that would hide what their loads cost.
inline constexpr int walk_stride = 16;

template <bool downward>
__device__ void walk(const Step& step, int line, int first, int last) {
  for (int start = first; start < last; start += walk_stride) {
    // For each place on the way, the three cells across it, as they weigh in a neighbourhood.
    unsigned threes[walk_stride + 2] = {};
#pragma unroll
    for (int i = 0; i < walk_stride + 2; ++i) {
      const int along = start + i - 1;
      for (int side = -1; side <= 1; ++side) {
        threes[i] = downward ? 2 * threes[i] + cell_at(step.from, line + side, along)
                             : 8 * threes[i] + cell_at(step.from, along, line + side);
      }
    }
#pragma unroll
    for (int i = 0; i < walk_stride; ++i) {
      constexpr unsigned weight = downward ? 8 : 2;
      const unsigned cells = (threes[i] * weight + threes[i + 1]) * weight + threes[i + 2];
      const uint8_t next = __ldg(&step.rule.by_neighbourhood[cells]);
      if (start + i >= last) continue;
      (downward ? step.to.row(start + i)[line] : step.to.row(line)[start + i]) = next;
    }
  }
}

}  // namespace warplife::gpu
