#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) {
  const bool moving = drag.selection && drag.selection->contains(drag.start) && !drag.secondary;
  if (!moving) {
    const bool only_clicked = drag.released && drag.cell == drag.start;
    return {.select = only_clicked ? Box{} : spanning(drag.start, drag.cell)};
  }
  const Place by = drag.cell - drag.start;
  ToolEffect effect{.select = drag.selection->moved(by), .carries_selection = true};
  if (drag.released && by != Place{}) effect.edit = MoveArea{*drag.selection, by};
  return effect;
}

}  // namespace

Tool select_tool() {
  return {.name = "Select",
          .key = "F4",
          .hint = "Drag to select. Drag a selection to move its cells.",
          .icon =
              "M 2 5 2 2 5 2 M 7 2 9 2 M 11 2 14 2 14 5 M 14 7 14 9 M 14 11 14 14 11 14 M 9 14 7 "
              "14 M 5 14 2 14 2 11 M 2 9 2 7",
          .use = use};
}

}  // namespace warplife
