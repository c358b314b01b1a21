#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& /*drag*/) { return {.picks_state = true}; }

}  // namespace

Tool eyedropper_tool() {
  return {
      .name = "Eyedropper",
      .key = "I",
      .hint = "Click a cell to draw in its state.",
      .icon = "M 8.5 5 2.5 11 1.5 14.5 5 13.5 11 7.5 M 7 3.5 12.5 9 M 9 4.5 12.5 1 15 3.5 11.5 7 F",
      .needs_states = true,
      .use = use};
}

}  // namespace warplife
