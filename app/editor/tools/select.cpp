#include "app/editor/tool.hpp"

namespace warplife {
namespace {

// The edges nearest to the press follow the pointer: one if it was straight beside the selection,
// and else two.
Box extended(const Box& area, const Drag& drag) {
  const Place first = area.corner();
  const Place last{area.right() - 1, area.bottom() - 1};
  const bool within_x = first.x <= drag.start.x && drag.start.x <= last.x;
  const bool within_y = first.y <= drag.start.y && drag.start.y <= last.y;
  const Place fixed{2 * drag.start.x < first.x + last.x ? last.x : first.x,
                    2 * drag.start.y < first.y + last.y ? last.y : first.y};
  const Place opposite = first + last - fixed;
  return spanning(fixed, Place{within_x && !within_y ? opposite.x : drag.cell.x,
                               within_y && !within_x ? opposite.y : drag.cell.y});
}

ToolEffect use(const Drag& drag) {
  if (drag.shift && drag.selection) return {.select = extended(*drag.selection, drag)};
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
          .hint = "Drag to select. Drag a selection to move its cells. Shift+click extends it.",
          .icon =
              "M 2 5 2 2 5 2 M 7 2 9 2 M 11 2 14 2 14 5 M 14 7 14 9 M 14 11 14 14 11 14 M 9 14 7 "
              "14 M 5 14 2 14 2 11 M 2 9 2 7",
          .use = use};
}

}  // namespace warplife
