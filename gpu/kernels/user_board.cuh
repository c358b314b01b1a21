// The interface for your own kernel. warplife includes it ahead of your file, which defines
//
//   __global__ void step(Life life)
//
// and is launched once a generation, with a thread for each cell, in blocks of BLOCK_X x BLOCK_Y.
#pragma once

#include "gpu/kernels/neighbours.cuh"

inline constexpr int BLOCK_X = 32;
inline constexpr int BLOCK_Y = 8;

struct Life {
  int width;
  int height;

  // A byte for each cell, 0 or 1: cell (x, y) is at y * pitch + x. Rows start on 128-byte borders.
  const unsigned char* cells;
  unsigned char* next;
  long long pitch;

#ifdef __CUDACC__  // The host only fills in the members.
  // This block's top-left cell. Blocks at the right and bottom may reach past the board.
  __device__ int block_x() const { return left_ + static_cast<int>(blockIdx.x) * BLOCK_X; }
  __device__ int block_y() const { return top_ + static_cast<int>(blockIdx.y) * BLOCK_Y; }

  // 1 if the cell lives. One step beyond the border, the board's edges decide; further out the
  // answer is safe to ask for, and means nothing.
  __device__ int alive(int x, int y) const { return warplife::gpu::cell_at(board_, x, y); }

  // The board's rule: 1 if a cell in this state, with this many live neighbours, lives next.
  __device__ int rule(int state, int neighbours) const {
    return rule_ >> (9 * state + neighbours) & 1;
  }

  // Writes a cell of the next generation. A cell off the board is ignored.
  __device__ void set(int x, int y, int state) const {
    if (x >= 0 && x < width && y >= 0 && y < height) next[y * pitch + x] = state != 0;
  }
#endif

  // Not part of the interface.
  warplife::gpu::Board board_;
  unsigned rule_;
  int left_;
  int top_;
};
