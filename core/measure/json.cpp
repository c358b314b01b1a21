#include "core/measure/json.hpp"

#include <nlohmann/json.hpp>

namespace warplife::measure {
namespace {

// `line` starts a line at this depth, and is empty in the compact layout.
std::string dump_at(const Json& value, const std::string& line) {
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  if (value.is_primitive() || value.empty()) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  const std::string inner = line.empty() ? "" : line + "  ";
  std::string text;
  for (const auto& item : value.items()) {
    text += (text.empty() ? "" : ",") + inner;
    if (value.is_object()) text += Json(item.key()).dump() + (line.empty() ? ":" : ": ");
    text += dump_at(item.value(), inner);
  }
  return value.is_object() ? "{" + text + line + "}" : "[" + text + line + "]";
}

}  // namespace

// JSON has no binary values, so one can stand for its digits.
Json json_of(const Int& number) {
  const std::string digits = number.get_str();
  return Json::binary({digits.begin(), digits.end()});
}

Json json_of(const Box& box) {
  if (box.empty()) return {};
  return {{"x", json_of(box.x)},
          {"y", json_of(box.y)},
          {"width", json_of(box.width)},
          {"height", json_of(box.height)}};
}

std::string dump(const Json& value, Layout layout) {
  return dump_at(value, layout == Layout::indented ? "\n" : "");
}

}  // namespace warplife::measure
