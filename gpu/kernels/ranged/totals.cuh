// The totals of 32 neighbouring cells, in one thread's registers.
//
// Within one row, a cell's window differs from its left neighbour's by just the two end cells. So
// to add a row to all 32 totals, only the first cell needs the prefix sums of index.cuh. The rest
// follow from the two words under the window's ends, in under four instructions a cell.
#pragma once

#include "gpu/kernels/ranged/index.cuh"

namespace warplife::gpu::ranged {

// On a multiprocessor. Told nothing, the compiler aims for more, and spills registers.
inline constexpr int least_blocks = 6;

// One row of the windows of a thread's cells.
struct WindowRow {
  uint32_t first_total = 0;  // Its live cells in the first window.
  uint32_t gained = 0;       // Bit i: the cell that window i + 1 has and window i has not.
  uint32_t lost = 0;         // And the reverse.
};

// `row` is the thread's own word of a row of the index. `left` and `right` are as in a Window.
__device__ inline WindowRow window_row(const CountedWord* row, int left, int right) {
  const CountedWord* at_left = row + (left >> 5);
  const CountedWord* at_right = row + (right >> 5);
  return {live_before(*at_right, right) - live_before(*at_left, left),
          __funnelshift_r(at_right[0].live, at_right[1].live, right),
          __funnelshift_r(at_left[0].live, at_left[1].live, left)};
}

// A dot product with three zero weights does it in one instruction, from sm_61 on.
__device__ __forceinline__ uint32_t plus_byte(uint32_t sum, uint32_t bytes, int which) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 610
  return sum + (bytes >> 8 * which & 0xFF);
#else
  return __dp4a(bytes, 1U << 8 * which, sum);
#endif
}

// Every loop over it is unrolled, or it could not be in registers.
struct Totals {
  uint32_t of[word_cells] = {};

  __device__ __forceinline__ void slide(WindowRow entering, WindowRow leaving) {
    // Nibble n of steps[i] is how much more the total of cell 4n + i + 1 changes than its left
    // neighbour's. That is from -2 to 2; adding complements instead of subtracting makes it 0 to 4.
    uint32_t steps[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto spread = [i](uint32_t bits) { return bits >> i & 0x11111111; };
      steps[i] = spread(entering.gained) + spread(~entering.lost) + spread(~leaving.gained) +
                 spread(leaving.lost);
    }
    uint32_t change = entering.first_total - leaving.first_total;
#pragma unroll
    for (int cell = 0; cell < word_cells; ++cell) {
      of[cell] += change - 2 * cell;
      const uint32_t bytes = steps[cell % 4] >> (cell & 4) & 0x0F0F0F0F;
      change = plus_byte(change, bytes, cell / 8);
    }
  }

  // `table` is by total, unless it is the summary. An outcome has two bits, so those of even and
  // odd cells fill a word each.
  template <bool summarised>
  __device__ __forceinline__ Verdicts look_up(const uint8_t* table,
                                              const Outcomes& outcomes) const {
    uint32_t pairs[2] = {};
#pragma unroll
    for (int cell = 0; cell < word_cells; ++cell) {
      uint32_t outcome = table[summarised ? of[cell] >> outcomes.shift : of[cell]];
      if (summarised && outcome == mixed) outcome = outcomes.by_total[of[cell]];
      pairs[cell % 2] += outcome << (cell & ~1);
    }
    constexpr uint32_t even = 0x55555555;
    return {(pairs[0] & even) | (pairs[1] << 1 & ~even),
            (pairs[0] >> 1 & even) | (pairs[1] & ~even)};
  }
};

}  // namespace warplife::gpu::ranged
