// Places and rectangles anywhere on the plane. Point and Rect are their 64-bit kin, for what lies
// within one board, bitmap or window.
#pragma once

#include <string>
#include <utility>

#include "core/base/geometry.hpp"
#include "core/base/int.hpp"

namespace warplife {

struct Place {
  Int x;
  Int y;

  Place() = default;
  Place(Int column, Int row) : x(std::move(column)), y(std::move(row)) {}
  Place(Point point) : x(point.x), y(point.y) {}

  bool operator==(const Place&) const = default;
};

Place operator+(const Place& a, const Place& b);
Place operator-(const Place& a, const Place& b);
Place operator-(const Place& a);

struct Box {
  Int x;
  Int y;
  Int width;
  Int height;

  Box() = default;
  Box(Int left, Int top, Int across, Int down);
  Box(Rect rect) : Box(rect.x, rect.y, rect.width, rect.height) {}

  Place corner() const { return {x, y}; }
  Int right() const { return x + width; }    // One past the last column.
  Int bottom() const { return y + height; }  // One past the last row.
  Int cells() const { return width * height; }
  bool empty() const { return width <= 0 || height <= 0; }
  bool contains(const Place& place) const;
  bool contains(const Box& other) const;
  Box moved(const Place& by) const { return {x + by.x, y + by.y, width, height}; }
  Box grown(const Int& margin) const;

  bool operator==(const Box&) const = default;
};

inline Box box_at(const Place& corner, Size size) {
  return {corner.x, corner.y, size.width, size.height};
}

// These do as their namesakes for Rect.
Box intersection(const Box& a, const Box& b);
Box enclosing(const Box& a, const Box& b);
Box centred(const Box& box);
Box turned_within(const Box& frame, const Box& part, Turn turn);  // From the turned frame's corner.
Box turned_in_place(const Box& cells, Turn turn);

// Whether no board or bitmap can be this wide, or this high.
inline bool over_max_side(const Box& box) { return box.width > max_side || box.height > max_side; }

// For what is known to be small. Throws Error if it is not.
Point to_point(const Place& place);
Rect to_rect(const Box& box);
Size size_of(const Box& box);

// Every cell within the limit on coordinates.
const Box& whole_plane();

void require_on_plane(const Box& box);       // Throws Error if it reaches beyond.
[[noreturn]] void throw_at_edge_of_plane();  // LimitReached

std::string format_size(const Box& box);  // 500x400

// How many cells are not dead, and where.
struct Extent {
  Int population;
  Box bounds;  // Box{} if there are none.

  bool operator==(const Extent&) const = default;
};

}  // namespace warplife
