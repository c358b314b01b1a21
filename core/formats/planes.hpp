// The planes of a pattern as trees over one square, for writers that walk them together.
#pragma once

#include <array>

#include "core/life/cells.hpp"
#include "core/life/tree/edit.hpp"

namespace warplife::formats {

inline constexpr int most_planes = 8;

using PlaneNodes = std::array<tree::Id, most_planes>;

inline PlaneNodes plant_planes(tree::Builder& nodes, const Cells& cells, const Place& corner,
                               int level) {
  PlaneNodes roots{};
  for (int plane = 0; plane < cells.planes(); ++plane) {
    roots[plane] = tree::realigned(nodes, cells.plant(nodes, plane), corner, level);
  }
  return roots;
}

template <size_t plane_count>
auto children_of(const tree::Nodes& nodes, const std::array<tree::Id, plane_count>& parent) {
  std::array<std::array<tree::Id, plane_count>, 4> children{};
  for (size_t plane = 0; plane < plane_count; ++plane) {
    const tree::Quad quad = nodes.quad(parent[plane]);
    for (int child = 0; child < 4; ++child) children[child][plane] = quad[child];
  }
  return children;
}

}  // namespace warplife::formats
