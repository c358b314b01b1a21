#pragma once

#include <memory>

#include "core/base/plane.hpp"
#include "core/life/view.hpp"

namespace warplife {

// An image, and where it lies on the plane.
struct View {
  Place origin;  // The corner of the first texel.
  int level = 0;
  std::shared_ptr<const ViewImage> image;  // Null if there is nothing in view.
};

// The texels that touch these cells, where texel (0, 0) starts at cell (0, 0).
inline Box texels_over(const Box& cells, int level) {
  const Place first{cells.x >> level, cells.y >> level};
  const Place last{(cells.right() - 1) >> level, (cells.bottom() - 1) >> level};
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

}  // namespace warplife
