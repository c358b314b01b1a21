// The maps of `fused`'s two kernels: see fused/strips.cuh and fused/tiles.cuh.
#include <algorithm>

#include "core/base/bits.hpp"
#include "gpu/kernels/fused/jobs.hpp"
#include "gpu/maps/maps.hpp"

namespace warplife::gpu {
namespace {

class FusedMap : public WorkMap {
 protected:
  FusedMap(const Board& memory, const Plan& plan)
      : memory_(memory),
        columns_(groups_across(memory.width)),
        pieces_(plan.pieces),
        per_launch_(plan.pieces_per_launch()) {
    board = whole({memory.width, memory.height});
    launches = static_cast<int>(divide_up(pieces_, per_launch_));
    generations = plan.generations;
  }

  // Those that are on the board.
  Rect groups(int64_t column, int64_t y, int64_t columns, int64_t rows) const {
    return intersection({column * group_cells, y, columns * group_cells, rows}, board);
  }

  // For a column that is_stored(), and any row: see fused/beyond.cuh.
  LaneLoad load_group(int lane, int64_t column, int64_t y) const {
    const int64_t height = board.height;
    const bool mirrored = memory_.edges == Edges::clamp && wrapped(y, 2 * height) >= height;
    const int64_t row = mirrored ? height - 1 - wrapped(y, height) : wrapped(y, height);
    return load_from(memory_, lane, {wrapped(column, columns_) * group_cells, row}, group_cells);
  }

  Board memory_;
  int64_t columns_;
  int64_t pieces_;
  int64_t per_launch_;
};

class StripMap final : public FusedMap {
 public:
  StripMap(const Board& memory, const Plan& plan, StripPlan strips)
      : FusedMap(memory, plan), band_rows_(strips.band_rows) {
    for (int launch = 0; launch < launches; ++launch) {
      blocks += strip_blocks(memory.width, static_cast<int>(bands_in(launch)));
    }
    block_threads = strip_threads;
    halo = {group_cells, generations};
    halo_unit = WorkUnit::warp;
  }

  Share share_of(Point cell) const override {
    const Seat seat = seat_of(cell);
    const int64_t warp = seat.turn / strip_lanes;
    const ThreadId writer{
        seat.launch,
        {warp / block_warps, 0},
        static_cast<int>(warp % block_warps * warp_lanes + seat.turn % strip_lanes + 1)};
    return {writer, piece(seat, WorkUnit::thread, seat.band),
            piece(seat, WorkUnit::warp, seat.band), piece(seat, WorkUnit::block, seat.band)};
  }

  std::vector<Rect> pieces_of(WorkUnit unit, Point cell) const override {
    const Seat seat = seat_of(cell);
    const int64_t first = seat.turn - seat.turn % turns_of(unit);
    const int64_t last_band =
        std::min((first + turns_of(unit) - 1) / band_lanes(), bands_in(seat.launch) - 1);
    std::vector<Rect> pieces;
    for (int64_t band = first / band_lanes(); band <= last_band; ++band) {
      if (const Rect cells = piece(seat, unit, band); !cells.empty()) pieces.push_back(cells);
    }
    return pieces;
  }

  std::vector<LaneLoad> load_of(Point cell) const override {
    const Seat seat = seat_of(cell);
    const int64_t down = cell.y - top_of(seat.launch * per_launch_ + seat.band);
    std::vector<LaneLoad> load;
    for (int lane = 0; lane < warp_lanes; ++lane) {
      const int64_t place = seat.turn - seat.turn % strip_lanes + lane;
      const int64_t band = std::min(place / band_lanes(), bands_in(seat.launch) - 1);
      const int column = static_cast<int>(place % band_lanes()) - 1;
      const int64_t y = top_of(seat.launch * per_launch_ + band) + down;
      if (memory_.edges == Edges::dead && (column < 0 || column == columns_)) continue;
      load.push_back(is_stored(memory_, column) ? load_group(lane, column, y)
                                                : load_seam(lane, column, y));
    }
    return load;
  }

 private:
  static constexpr int64_t block_warps = strip_threads / warp_lanes;

  struct Seat {
    int launch;
    int64_t band;  // Within the launch.
    int64_t turn;  // In the launch's queue of columns, where 0 is the first that stores.
  };

  static int64_t turns_of(WorkUnit unit) {
    if (unit == WorkUnit::thread) return 1;
    return unit == WorkUnit::warp ? strip_lanes : strip_lanes * block_warps;
  }

  int64_t band_lanes() const { return columns_ + 2; }
  int64_t bands_in(int launch) const {
    return std::min(per_launch_, pieces_ - launch * per_launch_);
  }
  int64_t top_of(int64_t band) const {
    return std::min(band * band_rows_, board.height - band_rows_);
  }

  // The rows that the last band repeats count as its own.
  Seat seat_of(Point cell) const {
    const int64_t band = cell.y >= top_of(pieces_ - 1) ? pieces_ - 1 : cell.y / band_rows_;
    return {static_cast<int>(band / per_launch_), band % per_launch_,
            band % per_launch_ * band_lanes() + cell.x / group_cells};
  }

  Rect piece(const Seat& seat, WorkUnit unit, int64_t band) const {
    const int64_t index = seat.launch * per_launch_ + band;
    const int64_t bottom = index == pieces_ - 1 ? board.height : top_of(index + 1);
    return groups(seat.turn - seat.turn % turns_of(unit) - band * band_lanes(), top_of(index),
                  turns_of(unit), bottom - top_of(index));
  }

  // The seams are an array of their own, which stands here after the board.
  LaneLoad load_seam(int lane, int column, int64_t y) const {
    constexpr int bytes = sizeof(Group);
    const int seam = column < 0 ? 0 : 1 + column - memory_.width / group_cells;
    const int64_t start = round_up(board.height * memory_.pitch, sector_bytes);
    const Rect cells = groups(column, y, 1, 1);
    return {lane, start + (y * seam_columns + seam) * bytes, bytes, cells, cells};
  }

  int64_t band_rows_;
};

class TileMap final : public FusedMap {
 public:
  TileMap(const Board& memory, const Plan& plan, TilePlan tile)
      : FusedMap(memory, plan), tile_(tile), kept_rows_(tile.kept_rows(plan.generations)) {
    blocks = pieces_;
    block_threads = tile.threads;
    halo = {group_cells / 2, generations};
  }

  Share share_of(Point cell) const override {
    const int64_t column = cell.x / group_cells;
    const int64_t kept_columns = tile_.lanes - 1;
    const int64_t index = cell.y / kept_rows_ * tile_.tiles_across + column / kept_columns;
    const int64_t first_column = column - column % kept_columns;
    const int64_t first_row = cell.y - cell.y % kept_rows_;
    const Rect kept = groups(first_column, first_row, kept_columns, kept_rows_);

    const int64_t top = first_row - generations;
    const int64_t rows = tile_.rows_per_thread;
    const int64_t warp_rows = warp_lanes / tile_.lanes * rows;
    const int64_t down = cell.y - top;
    return {{static_cast<int>(index / per_launch_),
             {index % per_launch_, 0},
             static_cast<int>(down / rows * tile_.lanes + column - first_column)},
            intersection(groups(column, cell.y - down % rows, 1, rows), kept),
            intersection({kept.x, cell.y - down % warp_rows, kept.width, warp_rows}, kept),
            kept};
  }

  // Lanes whose cells must be pieced together across a border take another branch.
  std::vector<LaneLoad> load_of(Point cell) const override {
    const int own = share_of(cell).writer.lane();
    std::vector<LaneLoad> load;
    for (int lane = 0; lane < warp_lanes; ++lane) {
      const auto column =
          static_cast<int>(cell.x / group_cells) + lane % tile_.lanes - own % tile_.lanes;
      const int64_t down = lane / tile_.lanes - own / tile_.lanes;
      const bool is_halo = lane % tile_.lanes == tile_.lanes - 1;
      if (!is_stored(memory_, column) || (is_halo && !is_stored(memory_, column - tile_.lanes)))
        continue;
      load.push_back(load_group(lane, column, cell.y + down * tile_.rows_per_thread));
    }
    return load;
  }

 private:
  TilePlan tile_;
  int64_t kept_rows_;
};

}  // namespace

std::shared_ptr<const WorkMap> fused_map(const Board& board, const Plan& plan) {
  if (const auto* tile = std::get_if<TilePlan>(&plan.shape)) {
    return std::make_shared<TileMap>(board, plan, *tile);
  }
  return std::make_shared<StripMap>(board, plan, std::get<StripPlan>(plan.shape));
}

}  // namespace warplife::gpu
