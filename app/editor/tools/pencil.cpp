#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) {
  // What a stroke does is settled at its press, so going back over it does not undo it.
  const int state = drag.on_live_cell ? 0 : drag.ink();
  return {.edit = trace({{{drag.previous, drag.cell}}}, drag.brush, state)};
}

}  // namespace

Tool pencil_tool() {
  return {.name = "Pencil",
          .key = "F2",
          .hint = "Drag to draw. Start on a live cell, or use the right button, to erase.",
          .icon = "M 2 14 3 10.2 11.2 2 14 4.8 5.8 13 Z M 9.3 3.9 12.1 6.7",
          .brush = 1,
          .use = use};
}

}  // namespace warplife
