// Between Cells, on the host, and lists of tiles on the GPU.
#pragma once

#include <stop_token>

#include "core/life/cells.hpp"
#include "gpu/tiles/tile_pool.hpp"

namespace warplife::gpu::sparse {

// Tiles that are no part of a pool. Any one thread may use them.
class LooseTiles {
 public:
  // Those of the pool's present generation, with only the cells within `area`.
  LooseTiles(TilePool& pool, Rect area);
  // For cells that are counted from the corner of tile (0, 0). Throws OutOfMemory early, if there
  // are more than the pool could take.
  LooseTiles(const TilePool& pool, const Cells& cells);

  TileList list() const { return {keys_.as<Key>(), tiles_.as<Tile>(), count_}; }

  // Once only. After a stop request the cells are incomplete.
  Cells to_cells(const std::stop_token& stop);

 private:
  void reserve(int64_t tiles);

  DeviceBuffer keys_;
  DeviceBuffer tiles_;
  int64_t count_ = 0;
  Rect area_;
};

}  // namespace warplife::gpu::sparse
