#include "app/editor/tool.hpp"

#include <array>
#include <string>

#include "core/base/error.hpp"

namespace warplife {

Tool pencil_tool();
Tool eraser_tool();
Tool line_tool();
Tool rectangle_tool();
Tool spray_tool();
Tool select_tool();
Tool pan_tool();
Tool eyedropper_tool();

std::span<const Tool> tools() {
  static const std::array table = {
      pencil_tool(), eraser_tool(), line_tool(), rectangle_tool(),
      spray_tool(),  select_tool(), pan_tool(),  eyedropper_tool(),
  };
  return table;
}

const Tool& find_tool(std::string_view name) {
  for (const Tool& tool : tools()) {
    if (tool.name == name) return tool;
  }
  throw Error("there is no tool named " + std::string(name));
}

}  // namespace warplife
