#include "app/editor/tool.hpp"

namespace warplife {
namespace {

ToolEffect use(const Drag& drag) { return {.pan = drag.moved}; }

}  // namespace

Tool pan_tool() {
  return {.name = "Pan",
          .key = "F5",
          .hint = "Drag to move the view. The middle button does so with any tool.",
          .icon =
              "M 8 2 8 14 M 2 8 14 8 M 8 0 11 3.5 5 3.5 F M 16 8 12.5 11 12.5 5 F M 8 16 5 12.5 11 "
              "12.5 F M 0 8 3.5 5 3.5 11 F",
          .use = use};
}

}  // namespace warplife
