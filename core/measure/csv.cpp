#include "core/measure/csv.hpp"

#include <nlohmann/json.hpp>

#include "core/base/text.hpp"

namespace warplife::measure {
namespace {

// A user's kernel is named after its file, and a spreadsheet must not take that for a formula.
std::string csv_field(const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_string()) return dump(value);
  std::string text = value;
  if (!text.empty() && is_one_of(text.front(), "=+-@\t\r")) text = '\'' + text;
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string csv_header(const Json& row) {
  Json names;
  for (const auto& field : row.items()) names.push_back(field.key());
  return csv_line(names);
}

std::string csv_line(const Json& row) {
  std::string text;
  for (const Json& value : row) text += csv_field(value) + ",";
  text.back() = '\n';
  return text;
}

}  // namespace warplife::measure
