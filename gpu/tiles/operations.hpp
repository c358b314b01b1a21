// What can be done to `sparse`'s pool besides advancing it. Each call queues its kernels. Cells are
// counted from the corner of tile (0, 0).
#pragma once

#include <cuda_runtime.h>

#include "core/life/bitmap.hpp"
#include "gpu/kernels/sparse/pool.hpp"

namespace warplife::gpu::sparse {

constexpr int64_t tile_over(int64_t cell) {
  return (cell < 0 ? cell - (tile_side - 1) : cell) / tile_side;
}

constexpr Rect tiles_over(Rect cells) {
  if (cells.empty()) return {};
  const Point first{tile_over(cells.x), tile_over(cells.y)};
  return {first.x, first.y, tile_over(cells.right() - 1) - first.x + 1,
          tile_over(cells.bottom() - 1) - first.y + 1};
}

constexpr Rect cells_of(Spot spot) {
  return {int64_t{spot.x} * tile_side, int64_t{spot.y} * tile_side, tile_side, tile_side};
}

// Tiles in device memory. Those whose key is 0 do not count.
struct TileList {
  Key* keys;
  Tile* tiles;
  int64_t count;
};

// The kinds of cells that can be pasted.
struct Listed {
  TileList list;
  Rect without;  // Before the move.
  Spot move;
};
struct SoupArea {
  Rect area;
  Soup soup;
};
struct BitmapArea {
  Rect area;
  const uint64_t* words;  // Device memory, laid out as a Bitmap of the area's size.
};
struct BoardArea {
  Rect area;
  Board board;
  Point corner;  // Of the area, on the board.
};

// Counts the tiles that it has cells for.
template <typename Supply>
void count_tiles(const Supply& supply, unsigned long long* count, cudaStream_t stream);
// For a pool that has room and is about to run pass 1. It wakes every tile near the new cells.
template <typename Supply>
void paste_tiles(const Pool& pool, const Supply& supply, Blend blend, cudaStream_t stream);

// Adds the tiles with cells in `area` to `to`, with only those cells, and counts them.
void gather_tiles(const TileList& from, Rect area, const TileList& to, unsigned long long* count,
                  cudaStream_t stream);

// Between the pool's order of cells and plain order, where a row is two 64-bit words.
void to_plain_order(const TileList& list, cudaStream_t stream);
void from_plain_order(const TileList& list, cudaStream_t stream);

// Writes the pool's cells from `corner` on into an area of a dense board.
void export_to_board(const Pool& pool, Point corner, const Board& board, Rect area,
                     cudaStream_t stream);

struct TileTally {
  unsigned long long population;
  long long left;  // The type that atomicMin takes.
  long long top;
  long long right;
  long long bottom;
};

TileTally empty_tally();
void tally_tiles(const TileList& list, TileTally* tally, cudaStream_t stream);

// Texel (0, 0) starts at cell `origin`. `counts` holds a zero for each texel.
void count_texels(const TileList& list, Point origin, Rect texels, int level,
                  unsigned long long* counts, cudaStream_t stream);

// The same, as if all of these spots' cells that are on `board` were alive.
void cover_texels(const Key* keys, int64_t spots, Rect board, Point origin, Rect texels, int level,
                  unsigned long long* counts, cudaStream_t stream);

// Counts those of the spots that have a slot.
void count_held(const Pool& pool, const Key* keys, int64_t spots, unsigned long long* count,
                cudaStream_t stream);

}  // namespace warplife::gpu::sparse
