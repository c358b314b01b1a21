// Life 1.06, and Xlife's lists under any header: the coordinates of a live cell on each line.
#include <algorithm>
#include <cstdlib>

#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

bool is_point(std::string_view text) {
  const size_t gap = text.find_first_of(", \t");
  // Two tabs are an empty field in a row from a spreadsheet.
  if (gap == text.npos || text.find("\t\t") != text.npos) return false;
  std::string_view y = trimmed(text.substr(gap));
  take_word(y, ",");
  const auto is_number = [](std::string_view word) {
    return parse_integer(word.substr(word.starts_with('+') ? 1 : 0)).has_value();
  };
  return is_number(text.substr(0, gap)) && is_number(y);
}

bool recognises(std::string_view head) {
  return first_line(head).starts_with("#Life 1.06") || is_point(first_line(head, "#"));
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  Canvas canvas;
  Point origin;
  while (const std::optional<std::string_view> next = lines.next()) {
    std::string_view line = trimmed(*next);
    if (line.empty() || line == "#N") continue;
    if (line.starts_with("#Life")) {
      if (line.starts_with("#Life 1.0") && !canvas.bounds().empty())
        reading.skip_further_patterns();
    } else if (line == "#A" || line == "#R") {  // Xlife's absolute and relative lists.
      origin = {};
    } else if (take_tag(line, "#R")) {
      if (is_point(line)) {
        origin = lines.take_point(line);
      } else {
        reading.set_rule(line, lines.place(line));
      }
    } else if (line[0] == '#') {
      reading.add_hash_line(line);
    } else {
      const std::string_view text = line;
      const Point cell = origin + lines.take_point(line);
      if (std::max(std::abs(cell.x), std::abs(cell.y)) > max_coordinate) {
        lines.fail(text, "with the offset of #R, this cell is past the last coordinate");
      }
      canvas.add_word(cell, 1);
      lines.expect_end(line);
    }
  }
  reading.place(canvas, {});
}

}  // namespace

Format life_106_format() { return {.recognises = recognises, .read = read}; }

}  // namespace warplife::formats
