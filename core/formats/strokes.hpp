// From pieces of rows, in any order, to a quadtree. It costs by the pieces, whatever their length
// and however far apart they lie.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/life/tree/nodes.hpp"

namespace warplife::formats {

template <typename Number>
struct Stroke {
  Number x;
  Number y;
  Number length;
  std::optional<std::deque<uint64_t>::const_iterator> words;  // None if every cell is alive.
};

// For int64_t and Int. There is a live cell, and none is left of or above the square's corner,
// which is (0, 0).
template <typename Number>
tree::Square plant_strokes(tree::Builder& nodes, std::vector<Stroke<Number>> strokes);

}  // namespace warplife::formats
