#pragma once

#include <cstdint>
#include <vector>

#include "core/life/pattern.hpp"

namespace warplife {

// A texel for each cell where they fit, and otherwise as many as there is room for.
struct Thumbnail {
  Size size;
  std::vector<uint8_t> shades;    // Densities, row after row. Only an empty texel is 0.
  std::vector<uint32_t> colours;  // Likewise, under a rule with more than two states.
};

Thumbnail thumbnail_of(const Pattern& pattern, Size room);

}  // namespace warplife
