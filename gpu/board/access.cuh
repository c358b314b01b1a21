// Reading and writing either layout a group at a time, so that the other operations are written
// once.
#pragma once

#include "gpu/kernels/fused/layout.cuh"
#include "gpu/launch.hpp"

namespace warplife::gpu {

// These kernels number their threads along x alone, where a grid may have 2^31 blocks.
inline Launch linear(int64_t threads, cudaStream_t stream) {
  return {grid_for({threads, 1}, dim3(256)), dim3(256), stream};
}

__device__ inline int64_t linear_thread() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

// In a board of bytes, the b-th 32-bit word of a group's cells holds bit b of each of its words.
__device__ inline Group load_group(const Board& board, int column, int y) {
  if (board.layout == Layout::groups) return group_at(board, column, y);
  Group group = {};
  for (int bit = 0; bit < 32; bit += 8) {
    const Group first = group_at(board, 8 * column + bit / 4, y);
    const Group second = group_at(board, 8 * column + bit / 4 + 1, y);
    uint32_t bytes = 0;
    for (int i = 0; i < 4; ++i) {
      bytes |= (first.word[i] & 0x01010101) << i | (second.word[i] & 0x01010101) << (i + 4);
    }
    for (int j = 0; j < group_words; ++j) group.word[j] |= (bytes >> 8 * j & 0xFF) << bit;
  }
  return group;
}

__device__ inline void store_group(const Board& board, int column, int y, const Group& group) {
  if (board.layout == Layout::groups) {
    group_at(board, column, y) = group;
    return;
  }
  for (int bit = 0; bit < 32; bit += 4) {
    uint32_t bytes = 0;
    for (int j = 0; j < group_words; ++j) bytes |= (group.word[j] >> bit & 0xF) << 8 * j;
    Group cells;
    for (int i = 0; i < 4; ++i) cells.word[i] = bytes >> i & 0x01010101;
    group_at(board, 8 * column + bit / 4, y) = cells;
  }
}

__device__ inline int population(const Group& group) {
  int count = 0;
  for (const uint32_t word : group.word) count += __popc(word);
  return count;
}

}  // namespace warplife::gpu
