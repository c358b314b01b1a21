// Reading and writing any layout a group at a time, so that the other operations are written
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

// Exchanges the bits that `mask` picks with those `distance` above them.
__device__ inline uint32_t swap_bits(uint32_t word, uint32_t mask, int distance) {
  const uint32_t differing = (word ^ word >> distance) & mask;
  return word ^ differing ^ differing << distance;
}

// Byte j of word i becomes byte i of word j.
__device__ inline Group transpose_bytes(const Group& from) {
  Group to = {};
  for (int i = 0; i < group_words; ++i) {
    for (int j = 0; j < group_words; ++j) to.word[j] |= (from.word[i] >> 8 * j & 0xFF) << 8 * i;
  }
  return to;
}

// From 128 cells in plain order. The swaps take bit 4b + j of each word to bit b of its byte j.
__device__ inline Group interleave(Group cells) {
  for (uint32_t& word : cells.word) {
    word = swap_bits(swap_bits(word, 0x0A0A0A0A, 3), 0x00CC00CC, 6);
    word = swap_bits(swap_bits(word, 0x0000F0F0, 12), 0x0000FF00, 8);
  }
  return transpose_bytes(cells);
}

__device__ inline Group in_plain_order(const Group& group) {
  Group cells = transpose_bytes(group);
  for (uint32_t& word : cells.word) {
    word = swap_bits(swap_bits(word, 0x0000FF00, 8), 0x0000F0F0, 12);
    word = swap_bits(swap_bits(word, 0x00CC00CC, 6), 0x0A0A0A0A, 3);
  }
  return cells;
}

// In a board of bytes, the b-th 32-bit word of a group's cells holds bit b of each of its words.
__device__ inline Group load_group(const Board& board, int column, int y, int plane = 0) {
  if (board.layout != Layout::bytes) {
    const Group stored = group_at(board.plane(plane), column, y);
    return board.layout == Layout::bits ? interleave(stored) : stored;
  }
  Group group = {};
  for (int bit = 0; bit < 32; bit += 8) {
    const Group first = group_at(board, 8 * column + bit / 4, y);
    const Group second = group_at(board, 8 * column + bit / 4 + 1, y);
    uint32_t bytes = 0;
    for (int i = 0; i < 4; ++i) {
      bytes |= (first.word[i] >> plane & 0x01010101) << i | (second.word[i] >> plane & 0x01010101)
                                                                << (i + 4);
    }
    for (int j = 0; j < group_words; ++j) group.word[j] |= (bytes >> 8 * j & 0xFF) << bit;
  }
  return group;
}

__device__ inline void store_group(const Board& board, int column, int y, const Group& group,
                                   int plane = 0) {
  if (board.layout != Layout::bytes) {
    group_at(board.plane(plane), column, y) =
        board.layout == Layout::bits ? in_plain_order(group) : group;
    return;
  }
  for (int bit = 0; bit < 32; bit += 4) {
    uint32_t bytes = 0;
    for (int j = 0; j < group_words; ++j) bytes |= (group.word[j] >> bit & 0xF) << 8 * j;
    Group& stored = group_at(board, 8 * column + bit / 4, y);
    Group cells = board.planes > 1 ? stored & ~(0x01010101U << plane) : Group{};
    for (int i = 0; i < 4; ++i) cells.word[i] |= (bytes >> i & 0x01010101) << plane;
    stored = cells;
  }
}

// The cells that are not dead. A loop over planes would keep a two-state board's loads from
// overlapping, so that case is compiled apart.
template <bool several_planes>
__device__ inline Group load_occupied(const Board& board, int column, int y) {
  Group occupied = load_group(board, column, y);
#pragma unroll 1
  for (int plane = 1; several_planes && plane < board.planes; ++plane) {
    const Group bits = load_group(board, column, y, plane);
    for (int j = 0; j < group_words; ++j) occupied.word[j] |= bits.word[j];
  }
  return occupied;
}

__device__ inline int population(const Group& group) {
  int count = 0;
  for (const uint32_t word : group.word) count += __popc(word);
  return count;
}

}  // namespace warplife::gpu
