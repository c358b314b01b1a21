// How a pass is cut up. A tile is read with a halo as wide as the pass is deep. Errors creep in
// from the rim at one cell a generation, so they never reach the tile itself, and tiles need
// nothing from each other until the pass ends.
//
// A stack is eight sheets of 512 columns, which are computed together. They hold one wide tile, or
// two, four or eight narrower ones. A tile's sheets form a ring, so one that goes exactly round a
// torus needs no halo at its sides.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/life/edges.hpp"

namespace warplife::cpu::simd {

inline constexpr int pass_depth = 16;  // Generations. Main memory is touched once for all of them.
inline constexpr int halo = pass_depth;
inline constexpr int sheets = 8;        // Of a stack: one in each bit of a byte.
inline constexpr int sheet_span = 512;  // Columns: a cache line, and a wide vector.
inline constexpr int block_rows = 16;   // That move down the pipeline together.

struct TileShape {
  int sheets = 1;
  int margin = halo;  // The columns of halo on each side.

  int span() const { return sheets * sheet_span; }
  int width() const { return span() - 2 * margin; }
  int per_stack() const { return simd::sheets / sheets; }
};

struct Stack {
  TileShape shape;
  std::vector<Rect> tiles;  // Without their halos. The first is the tallest.

  // The columns of each sheet that matter.
  int columns_in_use() const;
};

class Tiling {
 public:
  // With the shapes of tile that let these threads finish soonest.
  Tiling(Size board, Edges edges, int threads);

  int64_t stacks() const;
  Stack stack(int64_t index) const;

  // In a generation, with the halos and with what pads a stack.
  double cells_computed() const;

 private:
  // Some columns of tiles that are all alike, numbered in reading order.
  struct Part {
    Rect area;
    TileShape shape;
    int64_t tile_height = block_rows;

    int64_t columns() const { return divide_up(area.width, shape.width()); }
    int64_t tiles() const { return columns() * divide_up(area.height, tile_height); }
    int64_t stacks() const { return divide_up(tiles(), shape.per_stack()); }
    int64_t rows_of_stack() const { return tile_height + 2 * halo; }
  };

  static std::vector<Part> parts_of(Size board, Edges edges);

  std::vector<Part> parts_;
};

}  // namespace warplife::cpu::simd
