// Cutting a field into parts that do not touch.
#pragma once

#include <vector>

#include "core/objects/cycle.hpp"

namespace warplife::objects {

// A cluster is the cells whose paths, over the next `window` generations, come within reach of
// each other. For that long, each cluster evolves as it would alone. One that crosses a grid's seam
// is unfolded, so it reaches beyond the grid.
struct Clusters {
  std::vector<Track> repeating;  // Alone on the plane. Equal shapes share their cycle.
  std::vector<Shape> restless;
};

struct Clustering {
  int64_t window = 0;
  int64_t longest_period = 0;
  bool stop_at_restless = false;  // Then the others are incomplete.
  // The same run a window before. Paths since then count too, so a spark stays with its ship.
  const Field* earlier = nullptr;
};

Clusters clusters_of(const Field& field, Clustering how);

// The one whose path is nearest to `cell`. Empty if none comes within `distance`.
Shape cluster_near(const Field& field, int64_t window, Point cell, int64_t distance);

}  // namespace warplife::objects
