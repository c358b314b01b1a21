#pragma once

#include "core/life/cells.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"

namespace warplife {

// The same cells and frame, held as a tree whose square starts `margin` before them.
inline Cells as_tree(const Cells& cells, Point margin) {
  const Box& frame = cells.frame();
  tree::Draft nodes;
  tree::Square square{.level = bit_width(frame.width + frame.height + margin.x + margin.y + 16),
                      .corner = frame.corner() - margin};
  square.id = tree::realigned(nodes, cells.plant(nodes), square.corner, square.level);
  return {nodes, square, frame};
}

}  // namespace warplife
