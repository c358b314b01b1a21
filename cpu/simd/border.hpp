// The board's edges and the seams between sheets, as the pipeline sees them.
#pragma once

#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "cpu/simd/layout.hpp"

namespace warplife::cpu::simd {

// On a torus the halo is simply read from the other side, and evolves as those cells do. This
// mends the columns beyond the border in a tile's bits of board row y, which are `span` columns
// from `left` on.
void wrap_columns(const Bitmap& board, int plane, int64_t y, int64_t left, int span, uint8_t* bits);

// Beyond dead and clamped edges nothing evolves, so the line of cells just outside the board is
// set again before each generation. Whatever happens further out cannot get past it.
class GhostLines {
 public:
  GhostLines(Size board, Edges edges, const Stack& stack);

  bool empty() const { return columns_.empty() && rows_.empty(); }

  // The block's first row is `top`, counted from the top of the tiles.
  void restore(Carry& carry, Block& block, int64_t top) const;

 private:
  struct Line {
    int64_t ghost;
    int64_t border;
    uint8_t sheets;  // A bit for each that has this ghost.
    int shift = 0;   // 1 if the border is in the sheet before.
  };

  static void add(std::vector<Line>& lines, Line line);

  std::vector<Line> columns_;  // As bytes of a Row.
  std::vector<Line> rows_;
  uint8_t copied_;  // All ones if a ghost copies the border, and zero if it is dead.
};

// Copies each sheet's first and last column to the sheets beside it, in the rings of their tiles.
void join_sheets(TileShape shape, Carry& carry, Block& block);

}  // namespace warplife::cpu::simd
