// Where on the plane a board's cells may be.
#pragma once

#include <optional>
#include <string>

#include "core/base/plane.hpp"
#include "core/life/board_spec.hpp"

namespace warplife {

// A bounded grid. It covers centred(size), but a tube's size is 0 along its open axis.
struct Grid {
  Size size;
  Topology edges;

  bool operator==(const Grid&) const = default;
};

std::optional<Grid> grid_of(const BoardSpec& spec);  // None for the plane.

// Why no engine could run it: a rule that the edges do not allow, or a sphere that is not square.
std::optional<std::string> misfit(const BoardSpec& spec);

// `if_open` along the open axes, and the grid along the others.
Box spanning_grid(const BoardSpec& spec, const Box& if_open);

inline Box limits_of(const BoardSpec& spec) { return spanning_grid(spec, whole_plane()); }

// All that the cells of `area` can affect in so many generations.
Box reach_of(const BoardSpec& spec, const Box& area, const Int& generations);

}  // namespace warplife
