#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) {
  const Place beside{drag.cell.x, drag.start.y};
  const Place below{drag.start.x, drag.cell.y};
  const std::vector<Segment> sides = {
      {drag.start, beside}, {beside, drag.cell}, {drag.cell, below}, {below, drag.start}};
  if (!drag.released) return {.sketch = sides};
  return {.edit = trace(sides, drag.brush, drag.ink())};
}

}  // namespace

Tool rectangle_tool() {
  return {.name = "Rectangle",
          .key = "F7",
          .hint = "Drag from corner to corner. The right button erases.",
          .icon = "M 2 3 14 3 14 13 2 13 Z",
          .brush = 1,
          .use = use};
}

}  // namespace warplife
