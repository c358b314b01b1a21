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
  const Board& board = step.from;
  const int64_t along = downward ? board.pitch : 1;  // Bytes to the next cell of the line.
  const int64_t across = downward ? 1 : board.pitch;
  const int length = downward ? board.height : board.width;

  // The thread's line and the two beside it. A cell's weight is its bit in a neighbourhood, or 0
  // beyond a dead edge.
  const uint8_t* lines[3];
  unsigned weights[3];
  for (int i = 0; i < 3; ++i) {
    const int at = across_border(line + i - 1, downward ? board.width : board.height, board.edges);
    lines[i] = board.data + max(at, 0) * across;
    weights[i] = at == nowhere ? 0 : 1U << (2 - i) * (downward ? 1 : 3);
  }

  for (int start = first; start < last; start += walk_stride) {
    unsigned threes[walk_stride + 2] = {};
#pragma unroll
    for (int i = 0; i < walk_stride + 2; ++i) {
      const int at = across_border(start + i - 1, length, board.edges);
      for (int j = 0; j < 3; ++j) threes[i] += weights[j] * lines[j][max(at, 0) * along];
      if (at == nowhere) threes[i] = 0;
    }
    uint8_t next[walk_stride];
#pragma unroll
    for (int i = 0; i < walk_stride; ++i) {
      constexpr unsigned weight = downward ? 8 : 2;
      next[i] =
          step.rule.by_neighbourhood[(threes[i] * weight + threes[i + 1]) * weight + threes[i + 2]];
    }
#pragma unroll
    for (int i = 0; i < walk_stride; ++i) {
      if (start + i < last) step.to.data[line * across + (start + i) * along] = next[i];
    }
  }
}

}  // namespace warplife::gpu
