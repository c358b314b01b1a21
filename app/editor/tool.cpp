#include "app/editor/tool.hpp"

#include <array>
#include <string>

#include "core/error.hpp"
#include "core/table_row.hpp"

namespace warplife {

std::span<const Tool> tools() {
  static const std::array table = {
      WARPLIFE_ROW(Tool, pencil_tool), WARPLIFE_ROW(Tool, eraser_tool),
      WARPLIFE_ROW(Tool, line_tool),   WARPLIFE_ROW(Tool, rectangle_tool),
      WARPLIFE_ROW(Tool, spray_tool),  WARPLIFE_ROW(Tool, select_tool),
      WARPLIFE_ROW(Tool, pan_tool),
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
