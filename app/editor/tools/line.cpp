#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) {
  const std::vector<Segment> line = {{drag.start, drag.cell}};
  if (!drag.released) return {.sketch = line};
  return {.edit = trace(line, drag.brush, drag.ink())};
}

}  // namespace

Tool line_tool() {
  return {.name = "Line",
          .key = "F6",
          .hint = "Drag from one end to the other. The right button erases.",
          .icon = "M 3 13 13 3 M 1 11 5 11 5 15 1 15 F M 11 1 15 1 15 5 11 5 F",
          .brush = 1,
          .use = use};
}

}  // namespace warplife
