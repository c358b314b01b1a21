#pragma once

#include <cstdint>
#include <vector>

#include "core/life/cells.hpp"

namespace warplife {

// A texel for each cell where they fit, and otherwise as many as there is room for.
struct Thumbnail {
  Size size;
  std::vector<uint8_t> shades;  // Densities, row after row. Only an empty texel is 0.
};

Thumbnail thumbnail_of(const Cells& cells, Size room);

}  // namespace warplife
