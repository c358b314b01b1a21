// The layout: one bit for each cell, with the columns interleaved.
//
// A thread owns a group of 128 neighbouring cells of a row: four words, one 16-byte load. Bit b of
// word j is cell 4b + j. The cells left of those in word 2 are then exactly word 1, and those right
// of them word 3. With the cells in plain order every word would need two shifts to line its
// neighbours up; here only the first and the last word of the four need one.
#pragma once

#include "core/base/bits.hpp"
#include "gpu/kernels/board.hpp"

namespace warplife::gpu {

__device__ inline Group& group_at(const Board& board, int column, int y) {
  return reinterpret_cast<Group*>(board.row(y))[column];
}

// A group whose cells from `first` to just before `last` are set. Either may be out of range.
__device__ inline Group cell_range(int first, int last) {
  Group range;
  for (int j = 0; j < group_words; ++j) {
    range.word[j] = bit_range<uint32_t>((first - j + 3) >> 2, (last - j + 3) >> 2);
  }
  return range;
}

// Which cells of a group, in any column, are on the board.
__device__ inline Group cells_on_board(const Board& board, int column) {
  return cell_range(-column * group_cells, board.width - column * group_cells);
}

__device__ inline Group operator&(Group a, const Group& b) {
  for (int j = 0; j < group_words; ++j) a.word[j] &= b.word[j];
  return a;
}

__device__ inline Group operator&(const Group& group, uint32_t mask) {
  return group & Group{{mask, mask, mask, mask}};
}

// The cells of `ones` where `mask` is set, and those of `zeros` elsewhere.
__device__ inline Group select(const Group& mask, const Group& ones, Group zeros) {
  for (int j = 0; j < group_words; ++j) {
    zeros.word[j] ^= (zeros.word[j] ^ ones.word[j]) & mask.word[j];
  }
  return zeros;
}

// A group between the two words that it lacks: word[j] holds the cells left of those in
// word[j + 1], and word[j + 2] the cells right of them.
struct Flanked {
  uint32_t word[group_words + 2];
};

// `west` is the last word of the group to the left, and `east` the first of the one to the right.
__device__ inline Flanked flank(uint32_t west, const Group& group, uint32_t east) {
  const uint32_t* word = group.word;
  return {{__funnelshift_l(west, word[3], 1), word[0], word[1], word[2], word[3],
           __funnelshift_r(word[0], east, 1)}};
}

// The lanes that hold the groups on either side of this lane's, in rings of `lanes` lanes.
struct Beside {
  int west;
  int east;
  int lanes;

  __device__ static Beside in_ring(int lanes) {
    const int lane = static_cast<int>(threadIdx.x);
    return {lane - 1, lane + 1, lanes};
  }
};

__device__ inline Flanked flank_by_shuffle(const Group& group, Beside beside) {
  const uint32_t west = __shfl_sync(all_lanes, group.word[3], beside.west, beside.lanes);
  const uint32_t east = __shfl_sync(all_lanes, group.word[0], beside.east, beside.lanes);
  return flank(west, group, east);
}

// For a whole warp whose two ends are halo, and may see anything. It takes no registers.
struct InLine {};

__device__ inline Flanked flank_by_shuffle(const Group& group, InLine /*lanes*/) {
  const uint32_t west = __shfl_up_sync(all_lanes, group.word[3], 1);
  const uint32_t east = __shfl_down_sync(all_lanes, group.word[0], 1);
  return flank(west, group, east);
}

}  // namespace warplife::gpu
