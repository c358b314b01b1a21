// What the kernels of `ranged` are given, and their launches.
#pragma once

#include "gpu/kernels/board.hpp"
#include "gpu/launch.hpp"

namespace warplife::gpu::ranged {

inline constexpr int word_cells = 32;
inline constexpr int block_threads = 128;

constexpr int words_for(int cells) { return (cells + word_cells - 1) / word_cells; }

struct alignas(8) CountedWord {
  uint32_t live;    // 32 cells.
  uint32_t before;  // How many live cells lie left of them in the row.
};

// The live cells of a board, and of all that lies within range beyond its edges: see index.cuh.
struct RowIndex {
  CountedWord* data;
  int pitch;  // In words.
  int rows;
  int words_left;  // Of the board.
  int rows_above;

  // Counted from the board's corner, so either may be negative.
  constexpr CountedWord* at(int word, int y) const {
    return data + int64_t{y + rows_above} * pitch + (word + words_left);
  }
};

// What a cell does, by the live cells of its neighbourhood, itself among them.
enum Outcome : uint8_t { born = 1, survives = 2, mixed = 4 };

struct Outcomes {
  const uint8_t* by_total;
  // Small enough for shared memory. An entry stands for 2^shift totals, and is `mixed` unless they
  // agree. It is padded to 16 bytes.
  const uint4* summary;
  int summary_bytes;
  int shift;
};

struct Generation {
  Board from;
  Board to;
  RowIndex index;
  Outcomes outcomes;
  int states;
};

// Offsets from a cell. `right` and `bottom` are one past the last.
struct Window {
  int left;
  int top;
  int right;
  int bottom;
};

struct alignas(8) Span {
  int16_t left;
  int16_t right;
  int y;
};

// Consecutive words of the board, running on from one row to the next.
struct Stretch {
  int word;
  int y;
  int words;
};

void queue_index(const Board& board, const RowIndex& index, cudaStream_t stream);
void queue_slide(const Generation& job, Window window, int band_rows, cudaStream_t stream);
void queue_spans(const Generation& job, const Span* spans, int count, Stretch stretch,
                 cudaStream_t stream);

KernelResources slide_resources(const Outcomes& outcomes);
KernelResources spans_resources();

}  // namespace warplife::gpu::ranged
