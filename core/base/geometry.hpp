// Cell coordinates: signed, with y growing downward.
#pragma once

#include <algorithm>
#include <cstdint>

namespace warplife {

struct Point {
  int64_t x = 0;
  int64_t y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
  bool operator==(const Point&) const = default;
};

// The longest side of a board: a coordinate and a margin fit in 32 bits, an area in 64.
inline constexpr int64_t max_side = int64_t{1} << 30;

struct Size {
  int64_t width = 0;
  int64_t height = 0;

  constexpr int64_t cells() const { return width * height; }
  bool operator==(const Size&) const = default;
};

struct Rect {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  int64_t height = 0;

  constexpr Point corner() const { return {x, y}; }
  constexpr Size size() const { return {width, height}; }
  constexpr int64_t right() const { return x + width; }    // One past the last column.
  constexpr int64_t bottom() const { return y + height; }  // One past the last row.
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  constexpr bool contains(Rect r) const {
    return r.empty() || (r.x >= x && r.y >= y && r.right() <= right() && r.bottom() <= bottom());
  }
  constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  constexpr Rect grown(int64_t margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
  bool operator==(const Rect&) const = default;
};

constexpr Rect rect_at(Point corner, Size size) {
  return {corner.x, corner.y, size.width, size.height};
}

constexpr Rect whole(Size size) { return rect_at({}, size); }

// Where Golly puts a bounded grid.
constexpr Rect centred(Size size) { return rect_at({-(size.width / 2), -(size.height / 2)}, size); }

constexpr Rect intersection(Rect a, Rect b) {
  const int64_t x = std::max(a.x, b.x);
  const int64_t y = std::max(a.y, b.y);
  const Rect both{x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
  return both.empty() ? Rect{} : both;
}

// The smallest rectangle that holds both.
constexpr Rect enclosing(Rect a, Rect b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const int64_t x = std::min(a.x, b.x);
  const int64_t y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

// For count >= 0.
constexpr int64_t divide_up(int64_t count, int64_t unit) { return (count + unit - 1) / unit; }
constexpr int64_t round_up(int64_t count, int64_t unit) { return divide_up(count, unit) * unit; }

// Rotations are as seen on screen. flip_x swaps left and right.
enum class Turn { clockwise, anticlockwise, transpose, flip_x, flip_y };

constexpr bool swaps_axes(Turn turn) { return turn != Turn::flip_x && turn != Turn::flip_y; }

constexpr Size turned(Size size, Turn turn) {
  return swaps_axes(turn) ? Size{size.height, size.width} : size;
}

// Where `part` of a board goes when the board turns.
constexpr Rect turned_within(Size board, Rect part, Turn turn) {
  const int64_t from_right = board.width - part.right();
  const int64_t from_bottom = board.height - part.bottom();
  const Size size = turned(part.size(), turn);
  if (turn == Turn::clockwise) return rect_at({from_bottom, part.x}, size);
  if (turn == Turn::anticlockwise) return rect_at({part.y, from_right}, size);
  if (turn == Turn::transpose) return rect_at({part.y, part.x}, size);
  return rect_at(turn == Turn::flip_x ? Point{from_right, part.y} : Point{part.x, from_bottom},
                 size);
}

// Where `cells` lie once turned about their middle. Four quarter turns bring them back.
constexpr Rect turned_in_place(Rect cells, Turn turn) {
  const Point middle = cells.corner() - centred(cells.size()).corner();
  return centred(turned(cells.size(), turn)).moved(middle);
}

}  // namespace warplife
