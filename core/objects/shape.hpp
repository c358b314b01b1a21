// A few cells as a list, which is the handiest form for comparing, splitting and turning them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/life/bitmap.hpp"

namespace warplife::objects {

struct Cell {
  Point at;
  uint8_t state = 1;

  bool operator==(const Cell&) const = default;
};

constexpr bool reads_before(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

constexpr bool cell_order(const Cell& a, const Cell& b) {
  return a.at != b.at ? reads_before(a.at, b.at) : a.state < b.state;
}

using Shape = std::vector<Cell>;  // In reading order. None is dead.

void sort(Shape& cells);
Rect bounds(const Shape& shape);
Shape moved(Shape shape, Point by);

Shape shape_of(const Bitmap& bitmap);
Bitmap bitmap_of(const Shape& shape, int planes);  // Of its bounds.

// The first cell that does not read before `place`.
inline Shape::const_iterator seek(const Shape& shape, Point place) {
  return std::ranges::lower_bound(shape, place, reads_before, &Cell::at);
}

constexpr Rect square_around(Point cell, int64_t reach) {
  return rect_at(cell, {1, 1}).grown(reach);
}

// Calls visit(index) for each of the shape's cells within `area`.
template <typename Visit>
void for_each_within(const Shape& shape, Rect area, Visit visit) {
  auto cell = seek(shape, area.corner());
  while (cell != shape.end() && cell->at.y < area.bottom()) {
    if (cell->at.x < area.x) {
      cell = seek(shape, {area.x, cell->at.y});
    } else if (cell->at.x >= area.right()) {
      cell = seek(shape, {area.x, cell->at.y + 1});
    } else {
      visit(cell++ - shape.begin());
    }
  }
}

struct Hash {
  size_t operator()(Point point) const {
    return static_cast<uint64_t>(point.x) * 0x9E3779B97F4A7C15 + static_cast<uint64_t>(point.y);
  }
  size_t operator()(const Shape& shape) const;
};

}  // namespace warplife::objects
