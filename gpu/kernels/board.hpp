// A board and a rule in device memory, as kernels receive them.
#pragma once

#include <cstdint>

#include "core/life/edges.hpp"

namespace warplife::gpu {

inline constexpr int warp_lanes = 32;
inline constexpr unsigned all_lanes = 0xFFFFFFFF;

enum class Layout {
  bytes,   // A byte for each cell: its state.
  groups,  // A bit for each cell: see fused/layout.cuh.
  bits,    // A bit for each cell, in plain order: bit b of a row's word w is cell 32w + b.
};

inline constexpr int group_words = 4;
inline constexpr int group_cells = 32 * group_words;

struct alignas(16) Group {
  uint32_t word[group_words];
};

constexpr int groups_across(int width) { return (width + group_cells - 1) / group_cells; }

inline constexpr int most_planes = 8;

// Rows are padded to whole groups of cells, and the padding may hold anything.
struct Board {
  uint8_t* data;
  int64_t pitch;  // Bytes from row to row. 64 bits wide, so that y * pitch cannot overflow.
  int width;
  int height;
  Edges edges;
  Layout layout;
  int planes = 1;  // The bits of a state. Unless cells are bytes, each has a board's worth of rows.

  constexpr uint8_t* row(int y) const { return data + y * pitch; }

  // Bit `index` of every cell's state, as a board of its own. Not for bytes.
  constexpr Board plane(int index) const {
    return {data + index * (height * pitch), pitch, width, height, edges, layout};
  }
};

// Whether a column of groups, which may be off the board, is one of the stored ones as it is.
constexpr bool is_stored(const Board& board, int column) {
  return board.edges == Edges::dead || (column >= 0 && column < board.width / group_cells) ||
         (board.edges == Edges::torus && board.width % group_cells == 0);
}

// A rule, in the two forms that kernels look it up in.
struct DeviceRule {
  const uint8_t* by_neighbourhood;  // The next state for each value of neighbourhood().
  uint32_t by_count;                // Life-like rules: bit (9 if alive) + live neighbours.
};

}  // namespace warplife::gpu
