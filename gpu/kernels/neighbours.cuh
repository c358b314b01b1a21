// Reading the cells around a cell, when some may lie beyond the border.
#pragma once

#include "gpu/kernels/board.hpp"

namespace warplife::gpu {

inline constexpr int nowhere = -1;

// The index that stands for `index` on an axis of `size` cells, or nowhere for a dead cell.
// Exact for one step beyond the border, and in range for any.
__device__ inline int across_border(int index, int size, Edges edges) {
  if (index >= 0 && index < size) return index;
  if (edges == Edges::dead) return nowhere;
  return (index < 0) == (edges == Edges::torus) ? size - 1 : 0;
}

// A cell of a board of bytes, or one just beyond its border.
__device__ inline unsigned cell_at(const Board& board, int x, int y) {
  x = across_border(x, board.width, board.edges);
  y = across_border(y, board.height, board.edges);
  return x == nowhere || y == nowhere ? 0 : board.row(y)[x];
}

// The 3x3 cells around (x, y) as nine bits, the north-west one highest.
__device__ inline unsigned neighbourhood(const Board& board, int x, int y) {
  const bool inland = x > 0 && y > 0 && x < board.width - 1 && y < board.height - 1;
  unsigned cells = 0;
  if (inland) {
    for (int dy = -1; dy <= 1; ++dy) {
      const uint8_t* middle = board.row(y + dy) + x;
      cells = 8 * cells + 4 * middle[-1] + 2 * middle[0] + middle[1];
    }
  } else {
    for (int i = 0; i < 9; ++i) cells = 2 * cells + cell_at(board, x + i % 3 - 1, y + i / 3 - 1);
  }
  return cells;
}

}  // namespace warplife::gpu
