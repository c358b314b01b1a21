#pragma once

#include "core/base/plane.hpp"

namespace warplife::render {

// Where a view lies on the plane.
struct Placement {
  Place corner;  // Of its first texel's square of cells.
  Size texels;
  int level = 0;

  // With this many more texels on every side.
  Placement grown(int64_t margin) const {
    const Int cells = Int(margin) << level;
    return {corner - Place{cells, cells},
            {texels.width + 2 * margin, texels.height + 2 * margin},
            level};
  }
};

}  // namespace warplife::render
