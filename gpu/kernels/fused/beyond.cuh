// The cells far beyond a border, for kernels that run many generations on what they have loaded.
//
// A torus repeats. A clamped board is continued by its mirror image: the cell beyond the border
// then equals the border cell, and under a rule that does not tell left from right or up from down
// it stays so. Neither needs any care after loading. Dead edges do: the cells beyond them must be
// masked in every generation, or cut off from the board, as strips.cuh does where it can.
#pragma once

#include "gpu/kernels/fused/layout.cuh"

namespace warplife::gpu {

// Where an index lands on the board, and whether higher indices move backward from there.
struct Folded {
  int index;
  bool mirrored;
};

// Beyond dead edges the result is in range, and means nothing.
__device__ inline Folded fold(int index, int size, Edges edges) {
  if (index >= 0 && index < size) return {index, false};
  const int repeat = index >= 0 ? index / size : -1 - (-1 - index) / size;
  const int offset = index - repeat * size;
  const bool mirrored = edges == Edges::clamp && repeat % 2 != 0;
  return {mirrored ? size - 1 - offset : offset, mirrored};
}

// fold() of the next index, without a division.
__device__ inline Folded after(Folded place, int size, Edges edges) {
  const int next = place.index + (place.mirrored ? -1 : 1);
  if (static_cast<unsigned>(next) < static_cast<unsigned>(size)) return {next, place.mirrored};
  return edges == Edges::clamp ? Folded{place.index, !place.mirrored} : Folded{0, false};
}

// Cells x, x + 4 ... x + 124 of a row, where x >= -128. Those off the board mean nothing.
__device__ inline uint32_t every_fourth_cell(const Board& board, int x, int y) {
  const int last = groups_across(board.width) - 1;
  const uint32_t low = group_at(board, max(x >> 7, 0), y).word[x & 3];
  const uint32_t high = group_at(board, min((x >> 7) + 1, last), y).word[x & 3];
  return __funnelshift_r(low, high, (x & 127) >> 2);
}

// The first half of any column of groups and the second half of any, for the given rows of the
// board. Each word is pieced together from a run of cells for each border that it crosses.
template <int rows>
__device__ __forceinline__ void assemble_rows(const Board& board, int first_half, int second_half,
                                              const int (&y)[rows], Group (&cells)[rows]) {
#pragma unroll
  for (int j = 0; j < group_words; ++j) {
    for (int i = 0; i < rows; ++i) cells[i].word[j] = 0;
    for (int bit = 0; bit < 32;) {
      const int column = bit < 16 ? first_half : second_half;
      const Folded start = fold(column * group_cells + 4 * bit + j, board.width, board.edges);
      const int to_border = (start.mirrored ? start.index : board.width - 1 - start.index) / 4 + 1;
      const int length = column == second_half ? to_border : min(to_border, 16 - bit);
      for (int i = 0; i < rows; ++i) {
        const uint32_t run =
            every_fourth_cell(board, start.index - (start.mirrored ? 124 : 0), y[i]);
        cells[i].word[j] |= ((start.mirrored ? __brev(run) : run) & low_bits<uint32_t>(length))
                            << bit;
      }
      bit += length;
    }
  }
}

// The stored column that stands for one that is_stored(). Beyond dead edges any will do.
__device__ inline int stored_column(const Board& board, int column) {
  return fold(column, groups_across(board.width), board.edges).index;
}

// All bits set if row y is on the board.
__device__ inline uint32_t row_on_board(const Board& board, int y) {
  return static_cast<unsigned>(y) < static_cast<unsigned>(board.height) ? ~0U : 0U;
}

}  // namespace warplife::gpu
