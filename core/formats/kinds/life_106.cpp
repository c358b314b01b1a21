// Life 1.06, and Xlife's lists under any header: the coordinates of a live cell on each line.
#include <algorithm>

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
    word.remove_prefix(word.starts_with('+') || word.starts_with('-') ? 1 : 0);
    return !word.empty() && std::ranges::all_of(word, is_digit);
  };
  return is_number(text.substr(0, gap)) && is_number(y);
}

bool recognises(std::string_view head) {
  return first_line(head).starts_with("#Life 1.06") || is_point(first_line(head, "#"));
}

void take_cell(const Lines& lines, std::string_view& line, const Place& origin, Canvas& canvas) {
  constexpr size_t short_line = 18;  // Its numbers are below max_run.
  if (line.size() > short_line) {
    const Place cell = origin + lines.take_place(line);
    canvas.set_origin(cell);
    return canvas.add_word({}, 1);
  }
  if (canvas.origin() != origin) canvas.set_origin(origin);
  const int64_t x = lines.take_number(line, "a coordinate", max_run);
  take_word(line, ",");
  canvas.add_word({x, lines.take_number(line, "a coordinate", max_run)}, 1);
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  Canvas canvas;
  Place origin;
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
        origin = lines.take_place(line);
      } else {
        reading.rule.set(lines.field(line));
      }
    } else if (line[0] == '#') {
      reading.add_hash_line(line);
    } else {
      take_cell(lines, line, origin, canvas);
      lines.expect_end(line);
    }
  }
  reading.place(canvas.cells(), {});
}

}  // namespace

Format life_106_format() { return {.recognises = recognises, .read = read, .extension = ".lif"}; }

}  // namespace warplife::formats
