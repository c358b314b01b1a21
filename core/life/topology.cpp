#include "core/life/topology.hpp"

#include <algorithm>

#include "core/base/bits.hpp"

namespace warplife {
namespace {

// -1 before the start, 1 past the end.
int overhang(int64_t index, int64_t length) { return index < 0 ? -1 : index >= length ? 1 : 0; }

// Where a place along a seam comes out on its other side.
int64_t across(const Seam& seam, int direction, int64_t place, int64_t length) {
  if (direction == 0) return place;
  if (!seam.flip) return place + direction * (seam.shift % length);
  return length - 1 - place - (seam.shift != 0 && length % 2 == 0 ? 1 : 0);
}

}  // namespace

std::string_view to_string(const Topology& topology) {
  if (topology.native()) return to_string(topology.x.edges);
  if (topology.grows()) return "tube";
  if (topology.sphere) return "sphere";
  if (topology.x.flip && topology.y.flip) return "cross";
  return topology.x.flip || topology.y.flip ? "klein" : "shifted";
}

std::optional<Point> source_cell(Size board, const Topology& topology, Point cell) {
  const auto [width, height] = board;
  const int beyond_x = overhang(cell.x, width);
  const int beyond_y = overhang(cell.y, height);
  if (beyond_x == 0 && beyond_y == 0) return cell;
  const Point nearest{std::clamp<int64_t>(cell.x, 0, width - 1),
                      std::clamp<int64_t>(cell.y, 0, height - 1)};
  if (topology == Edges::clamp) return nearest;
  if (topology.x.edges != Edges::torus) return std::nullopt;

  // These two have no cell that could lie beyond a corner, so the corner neighbours itself.
  const bool pinched = topology.sphere || topology == cross_surface;
  if (pinched && beyond_x != 0 && beyond_y != 0) return nearest;
  if (topology.sphere) return Point{nearest.y, nearest.x};
  return Point{wrapped(across(topology.y, beyond_y, cell.x, width), width),
               wrapped(across(topology.x, beyond_x, cell.y, height), height)};
}

}  // namespace warplife
