// The map of `sparse`: a warp for each tile, as in sparse/square.cuh.
#include "core/base/bits.hpp"
#include "gpu/maps/maps.hpp"
#include "gpu/tiles/operations.hpp"

namespace warplife::gpu {
namespace {

using sparse::lane_rows;
using sparse::tile_over;
using sparse::tile_side;

class SparseMap final : public WorkMap {
 public:
  SparseMap(Rect cells, Edges edges, const Place& pool_origin) : edges_(edges) {
    board = cells;
    origin = pool_origin;
    block_threads = sparse::pass_threads;
    generations = sparse::pass_generations;
    halo = {sparse::halo, sparse::halo};
    halo_unit = WorkUnit::warp;
    queued = true;
  }

  Share share_of(Point cell) const override {
    const Rect tile = tile_at(cell);
    const int64_t down = cell.y - tile.y + sparse::halo;
    const Rect rows{tile.x, cell.y - down % lane_rows, tile_side, lane_rows};
    return {{.thread = static_cast<int>(down / lane_rows)},
            intersection(rows, board),
            intersection(tile, board),
            {}};
  }

  // Tiles are wherever the pool had room, so addresses only tell them apart.
  std::vector<LaneLoad> load_of(Point cell) const override {
    constexpr int row_bytes = sizeof(Group);
    constexpr int sector_rows = sector_bytes / row_bytes;
    static_assert(tile_side % sector_rows == 0);
    const int own = share_of(cell).writer.lane();
    std::vector<LaneLoad> load;
    for (int lane = 0; lane < warp_lanes; ++lane) {
      int64_t y = cell.y + int64_t{lane - own} * lane_rows;
      if (edges_ == Edges::torus) y = board.y + wrapped(y - board.y, board.height);
      if (!board.contains(Point{cell.x, y})) continue;
      const Rect tile = tile_at({cell.x, y});
      const int64_t row = y - tile_at(board.corner()).y;
      load.push_back(
          {lane, row * row_bytes, row_bytes, intersection({tile.x, y, tile_side, 1}, board),
           intersection({tile.x, y - row % sector_rows, tile_side, sector_rows}, board)});
    }
    return load;
  }

 private:
  static Rect tile_at(Point cell) {
    return sparse::cells_of(
        {static_cast<int>(tile_over(cell.x)), static_cast<int>(tile_over(cell.y))});
  }

  Edges edges_;
};

}  // namespace

std::shared_ptr<const WorkMap> sparse_map(Rect board, Edges edges, const Place& origin) {
  return std::make_shared<SparseMap>(board, edges, origin);
}

}  // namespace warplife::gpu
