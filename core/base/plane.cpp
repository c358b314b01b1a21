#include "core/base/plane.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace warplife {
namespace {

int64_t narrowed(const Int& number) {
  // Short of the type's own limit, so that two can be added.
  if (bit_width(number) > 62) throw Error("the area is too large to hold cell by cell");
  return number.get_si();
}

}  // namespace

Place operator+(const Place& a, const Place& b) { return {a.x + b.x, a.y + b.y}; }
Place operator-(const Place& a, const Place& b) { return {a.x - b.x, a.y - b.y}; }
Place operator-(const Place& a) { return {-a.x, -a.y}; }

Box::Box(Int left, Int top, Int across, Int down)
    : x(std::move(left)), y(std::move(top)), width(std::move(across)), height(std::move(down)) {}

bool Box::contains(const Place& place) const {
  return place.x >= x && place.x < right() && place.y >= y && place.y < bottom();
}

bool Box::contains(const Box& other) const {
  return other.empty() ||
         (other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom());
}

Box Box::grown(const Int& margin) const {
  return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
}

Box intersection(const Box& a, const Box& b) {
  const Int& x = std::max(a.x, b.x);
  const Int& y = std::max(a.y, b.y);
  const Box both{x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
  return both.empty() ? Box{} : both;
}

Box enclosing(const Box& a, const Box& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const Int& x = std::min(a.x, b.x);
  const Int& y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

Box centred(const Box& box) { return {-(box.width / 2), -(box.height / 2), box.width, box.height}; }

Box turned_within(const Box& frame, const Box& part, Turn turn) {
  const Place near = part.corner() - frame.corner();
  const Place far{frame.right() - part.right(), frame.bottom() - part.bottom()};
  if (turn == Turn::clockwise) return {far.y, near.x, part.height, part.width};
  if (turn == Turn::anticlockwise) return {near.y, far.x, part.height, part.width};
  if (turn == Turn::transpose) return {near.y, near.x, part.height, part.width};
  if (turn == Turn::flip_x) return {far.x, near.y, part.width, part.height};
  return {near.x, far.y, part.width, part.height};
}

Box turned_in_place(const Box& cells, Turn turn) {
  const Place middle = cells.corner() - centred(cells).corner();
  return centred(turned_within(cells, cells, turn)).moved(middle);
}

Point to_point(const Place& place) { return {narrowed(place.x), narrowed(place.y)}; }
Rect to_rect(const Box& box) { return rect_at(to_point(box.corner()), size_of(box)); }
Size size_of(const Box& box) { return {narrowed(box.width), narrowed(box.height)}; }

const Box& whole_plane() {
  static const Box all = Box(0, 0, 1, 1).grown(power_of_two(limit_exponent));
  return all;
}

void throw_at_edge_of_plane() {
  throw LimitReached(fmt::format(
      "the pattern has reached the edge of the plane, 2^{} cells from the origin", limit_exponent));
}

void require_on_plane(const Box& box) {
  if (whole_plane().contains(box)) return;
  throw Error(fmt::format("cells would lie beyond the limit on coordinates, 2^{}", limit_exponent));
}

std::string format_size(const Box& box) { return fmt::format("{}x{}", box.width, box.height); }

}  // namespace warplife
