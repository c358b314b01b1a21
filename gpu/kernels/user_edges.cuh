// The board as if it had no border, for a kernel whose halo is wider than one cell.
//
// A torus repeats. Clamped edges are mirrors: a Life-like rule keeps a mirrored board mirrored, so
// the cell beyond the border stays a copy of the one inside, however many generations pass. Only
// dead edges need help after the load, as the rule would bring life to the cells beyond them.
#pragma once

#include "core/base/bits.hpp"
#include "gpu/kernels/neighbours.cuh"

namespace warplife::gpu {

// Life::Words: neighbouring words of a row, which one instruction loads or stores.
template <int count>
struct alignas(4 * count) UserWords {
  uint32_t word[count];

  __device__ uint32_t& operator[](int index) { return word[index]; }
  __device__ uint32_t operator[](int index) const { return word[index]; }
};

// A board as rows of words, whether they hold bytes or bits.
struct WordBoard {
  const uint32_t* words;
  long long pitch;
  int width;
  int height;
  Edges edges;
};

struct StandIn {
  int index;  // On the board, or nowhere for a dead cell.
  bool mirrored;
};

// For any index on an axis of `size` cells.
__device__ inline StandIn stand_in(int index, int size, Edges edges) {
  if (static_cast<unsigned>(index) < static_cast<unsigned>(size)) return {index, false};
  if (edges == Edges::dead) return {nowhere, false};
  const bool before = index < 0;
  const int distance = before ? ~index : index;
  const bool mirrored = edges == Edges::clamp && before == (distance / size % 2 == 0);
  const int rest = distance % size;
  return {before == mirrored ? rest : size - 1 - rest, mirrored};
}

// A word of cells from any x on, pieced together from runs of the row's own words.
template <int cell_bits>
__device__ uint32_t gather_word(const uint32_t* row, int x, int width, Edges edges) {
  constexpr int word_cells = 32 / cell_bits;
  uint32_t word = 0;
#pragma unroll 1
  for (int done = 0, run = 0; done < word_cells; done += run) {
    const StandIn from = stand_in(x + done, width, edges);
    if (from.index == nowhere) {
      run = x < 0 ? -max(x, -word_cells) : word_cells;
      continue;
    }
    const int offset = from.index % word_cells;
    const uint32_t source = row[from.index / word_cells];
    const uint32_t cells =
        from.mirrored ? __brev(source) >> (31 - offset * cell_bits) : source >> offset * cell_bits;
    run = from.mirrored ? offset + 1 : min(word_cells - offset, width - from.index);
    word |= (cells & ~0U >> (32 - run * cell_bits)) << done * cell_bits;
  }
  return word;
}

// The slow way to load, for words that a border touches. It is rare, so it stays out of line, and
// out of the way of whoever reads the kernel's PTX.
template <int cell_bits, int count>
__device__ __attribute__((noinline)) UserWords<count> gather(WordBoard board, int x, int y) {
  UserWords<count> words = {};
  y = stand_in(y, board.height, board.edges).index;
  if (y == nowhere) return words;
  for (int i = 0; i < count; ++i) {
    words[i] = gather_word<cell_bits>(board.words + y * board.pitch, x + i * 32 / cell_bits,
                                      board.width, board.edges);
  }
  return words;
}

}  // namespace warplife::gpu
