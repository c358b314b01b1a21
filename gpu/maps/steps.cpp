// The map of a StepKernel: blocks side by side, and in each, threads side by side.
#include <algorithm>

#include "gpu/maps/maps.hpp"

namespace warplife::gpu {
namespace {

class StepMap final : public WorkMap {
 public:
  StepMap(const Board& memory, const StepKernel& kernel, dim3 block, Size launch_area)
      : memory_(memory),
        division_(kernel.division),
        launch_area_(launch_area),
        threads_{block.x, block.y},
        cells_(division_.cells) {
    board = whole({memory.width, memory.height});
    if (division_.walk == Walk::down_column) cells_ = {1, launch_area.height};
    if (division_.walk == Walk::along_row) {
      cells_ = {launch_area.width, 1};
      threads_ = turned(threads_, Turn::transpose);
    }
    const Size spare = division_.halo_threads;
    tile_ = {(threads_.width - 2 * spare.width) * cells_.width,
             (threads_.height - 2 * spare.height) * cells_.height};

    launches = static_cast<int>(launches_across() * divide_up(board.height, launch_area.height));
    blocks = blocks_along(board.width, launch_area.width, tile_.width) *
             blocks_along(board.height, launch_area.height, tile_.height);
    block_threads = static_cast<int>(threads_.cells());
    generations = kernel.generations;
    halo = {std::max({division_.halo.width, spare.width * cells_.width, int64_t{generations}}),
            std::max({division_.halo.height, spare.height * cells_.height, int64_t{generations}})};
    loads_assumed = division_.loads_assumed;
  }

  Share share_of(Point cell) const override {
    const Seat seat = seat_of(cell);
    const int first = seat.writer.warp() * warp_lanes;
    const int end = std::min(first + warp_lanes, block_threads);
    // A warp is a rectangle if it holds whole rows of threads. Otherwise take its part of this row.
    const int row = static_cast<int>(threads_.width);
    const bool whole_rows = first % row == 0 && end % row == 0;
    const int row_start = seat.writer.thread / row * row;
    const Rect warp =
        enclosing(held_by(seat, whole_rows ? first : std::max(first, row_start)),
                  held_by(seat, (whole_rows ? end : std::min(end, row_start + row)) - 1));
    return {seat.writer, intersection(held_by(seat, seat.writer.thread), seat.tile),
            intersection(warp, seat.tile), seat.tile};
  }

  std::vector<Rect> pieces_of(WorkUnit unit, Point cell) const override {
    if (unit != WorkUnit::warp) return WorkMap::pieces_of(unit, cell);
    const Seat seat = seat_of(cell);
    std::vector<Rect> pieces;
    for_each_lane(seat, [&](int /*lane*/, Rect held) {
      const Rect written = intersection(held, seat.tile);
      if (written.empty()) return;
      const Rect piece = share_of(written.corner()).warp;
      if (pieces.empty() || pieces.back() != piece) pieces.push_back(piece);
    });
    return pieces;
  }

  // The lanes move in step, so each is at the same place among its own cells.
  std::vector<LaneLoad> load_of(Point cell) const override {
    const Seat seat = seat_of(cell);
    const Point within = cell - held_by(seat, seat.writer.thread).corner();
    const Rect active = division_.halo_threads == Size{} ? seat.tile : board;
    std::vector<LaneLoad> load;
    for_each_lane(seat, [&](int lane, Rect held) {
      const Point own = held.corner() + within;
      const int cells = division_.load_cells;
      if (intersection({own.x - own.x % cells, own.y, cells, 1}, active).empty() || own.x < 0)
        return;
      load.push_back(load_from(memory_, lane, own, cells));
    });
    return load;
  }

 private:
  struct Seat {
    ThreadId writer;
    Rect tile;  // As far as it is within its launch's area.
  };

  static int64_t blocks_along(int64_t length, int64_t launch, int64_t tile) {
    return length / launch * divide_up(launch, tile) + divide_up(length % launch, tile);
  }

  int64_t launches_across() const { return divide_up(board.width, launch_area_.width); }

  Seat seat_of(Point cell) const {
    const auto split = [](Point place, Size size) {
      return std::pair{Point{place.x / size.width, place.y / size.height},
                       Point{place.x % size.width, place.y % size.height}};
    };
    const auto [launch, in_launch] = split(cell, launch_area_);
    const auto [block, in_tile] = split(in_launch, tile_);
    const Size spare = division_.halo_threads;
    const Point thread = split(in_tile, cells_).first + Point{spare.width, spare.height};
    const Rect area = intersection(rect_at(cell - in_launch, launch_area_), board);
    return {{static_cast<int>(launch.y * launches_across() + launch.x),
             division_.walk == Walk::along_row ? Point{block.y, 0} : block,
             static_cast<int>(thread.y * threads_.width + thread.x)},
            intersection(rect_at(cell - in_tile, tile_), area)};
  }

  Rect held_by(const Seat& seat, int thread) const {
    const Size spare = division_.halo_threads;
    return rect_at({(thread % threads_.width - spare.width) * cells_.width,
                    (thread / threads_.width - spare.height) * cells_.height},
                   cells_)
        .moved(seat.tile.corner());
  }

  template <typename Visit>
  void for_each_lane(const Seat& seat, Visit visit) const {
    const int first = seat.writer.warp() * warp_lanes;
    for (int lane = 0; lane < std::min(warp_lanes, block_threads - first); ++lane) {
      visit(lane, held_by(seat, first + lane));
    }
  }

  Board memory_;
  Division division_;
  Size launch_area_;
  Size threads_;  // Of a block, as they lie on the board.
  Size cells_;    // Of a thread.
  Size tile_;
};

}  // namespace

std::shared_ptr<const WorkMap> step_map(const Board& board, const StepKernel& kernel, dim3 block,
                                        Size launch_area) {
  return std::make_shared<StepMap>(board, kernel, block, launch_area);
}

}  // namespace warplife::gpu
