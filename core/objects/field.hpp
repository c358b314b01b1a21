// Cells that advance a generation at a time, on one thread, in tiles of 32x32.
//
// A tile keeps its last even and its last odd generation. If nothing within its reach differs from
// two generations ago, the other copy is already the next one, so still lifes and blinkers cost
// nothing. Engines are faster over many generations; this can be asked about every one of them.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/life/cells.hpp"
#include "core/life/grid.hpp"
#include "core/objects/inquiry.hpp"
#include "core/objects/shape.hpp"

namespace warplife::objects {

// Cells must be within this of the origin, which leaves their arithmetic room in 64 bits.
inline constexpr int64_t field_radius = int64_t{1} << 58;

constexpr Point tile_of(Point cell) { return {cell.x >> tile_level, cell.y >> tile_level}; }
constexpr Rect cells_of(Point tile) {
  return {tile.x * tile_side, tile.y * tile_side, tile_side, tile_side};
}

// Calls visit(tile, part) for each tile that `area` touches, with the part of it in the tile's own
// coordinates.
template <typename Visit>
void for_each_tile_over(Rect area, Visit visit) {
  if (area.empty()) return;
  const Point first = tile_of(area.corner());
  const Point last = tile_of({area.right() - 1, area.bottom() - 1});
  for (int64_t y = first.y; y <= last.y; ++y) {
    for (int64_t x = first.x; x <= last.x; ++x) {
      const Rect cells = cells_of({x, y});
      visit(Point{x, y}, intersection(area, cells).moved(-cells.corner()));
    }
  }
}

class Field {
 public:
  // `odd` is the parity of the generation, which matters under B0.
  Field(Inquiry& inquiry, bool odd, const std::optional<Grid>& grid = std::nullopt);

  // Both are for cells that land on dead ones, within the grid.
  void add(const Shape& shape, Point by = {});
  void add(const Cells& cells);

  void step();
  void advance(int64_t generations);
  void drop_empty_tiles();

  Inquiry& inquiry() const { return *inquiry_; }
  bool odd() const { return now_ == 1; }
  const std::optional<Grid>& grid() const { return grid_; }
  Rect limits() const { return limits_; }
  // The cell within the limits that stands at `cell`, if any does: the grid, unfolded.
  std::optional<Point> source(Point cell) const;

  int64_t population() const { return population_[now_]; }
  int64_t tile_count() const { return std::ssize(tiles_) - 1; }
  int64_t changes() const;  // How many cells the last step changed.
  uint8_t state(Point cell) const;
  bool any_within(Rect area) const;
  Shape shape() const;

  // Whether both have the same cells. `witness` is a tile in which they last differed, which is
  // where they most likely still do.
  bool same_cells(const Field& other, Point& witness) const;

  // These call visit(tile, rows that are set where a cell is not dead).
  template <typename Visit>
  void for_each_tile(Visit visit) const {
    for (Id id = 1; id < tiles_.size(); ++id) visit(tiles_[id].place, occupied(id));
  }
  template <typename Visit>
  void for_each_stepped_tile(Visit visit) const {
    for (const Id id : stepped_) visit(tiles_[id].place, occupied(id));
  }

 private:
  using Id = uint32_t;  // 0 is a tile that stays empty, and stands for all that are missing.

  struct Tile {
    Point place;
    std::array<Id, 9> block{};  // It and its neighbours, in reading order.
    std::array<int, 2> population{};
    bool awake = false;
    bool added_to = false;
    bool at_edge = false;
  };

  Point beside(Point place, int index) const;  // By its index in a block.
  Id find(Point place) const;
  Id find_or_make(Point place);
  Rows* planes(Id id, int parity) { return &rows_[(size_t{id} * 2 + parity) * planes_]; }
  const Rows* planes(Id id, int parity) const {
    return &rows_[(size_t{id} * 2 + parity) * planes_];
  }
  Rows occupied(Id id) const;
  uint8_t state(Id id, int64_t x, int64_t y) const;
  void add_row(Point start, int plane, uint32_t cells);
  void add_tree(const tree::Nodes& nodes, tree::Id node, int level, const Place& corner, int plane);

  void wake(Id id);
  void wake_around(Id id, uint32_t columns, uint32_t rows);
  template <typename Visit>
  void for_each_ghost(Rect area, Visit visit) const;
  Rewrite step_bits(Id id);
  Rewrite step_bits_at_edge(Id id);
  Rewrite step_bytes(Id id);
  Rewrite overwrite(Id id, std::span<Rows> next);

  Inquiry* inquiry_;
  std::optional<Grid> grid_;
  Rect limits_;
  bool wraps_by_tiles_;
  int planes_;
  int range_;
  int now_;  // The generation's parity.
  std::array<int64_t, 2> population_{};
  std::vector<Tile> tiles_;
  std::vector<Rows> rows_;
  std::unordered_map<Point, Id, Hash> ids_;
  std::vector<Id> awake_;
  std::vector<Id> stepped_;
  std::vector<Id> added_to_;  // Their older copy is not their past, so they need two steps.
};

}  // namespace warplife::objects
