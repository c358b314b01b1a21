#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) {
  return {.edit = trace({{{drag.previous, drag.cell}}}, drag.brush, /*state=*/0)};
}

}  // namespace

Tool eraser_tool() {
  return {.name = "Eraser",
          .key = "F3",
          .hint = "Drag to erase.",
          .icon = "M 1.5 10 9.5 2 14.5 7 7.5 14 5.5 14 Z M 5 6.5 10 11.5 M 7 14 14.5 14",
          .brush = 5,
          .use = use};
}

}  // namespace warplife
