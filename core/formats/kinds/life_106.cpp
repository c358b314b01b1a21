// Life 1.06: the coordinates of a live cell on each line.
#include "core/formats/format.hpp"
#include "core/text.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) { return first_line(head).starts_with("#Life 1.06"); }

void read(Reading& reading) {
  Lines& lines = reading.lines;
  Canvas canvas;
  while (const std::optional<std::string_view> next = lines.next()) {
    std::string_view line = trimmed(*next);
    if (line.empty() || line.starts_with("#Life") || line == "#N") continue;
    if (take_tag(line, "#R")) {
      reading.set_rule(line, lines.place(line));
    } else if (line[0] == '#') {
      reading.add_hash_line(line);
    } else {
      canvas.add_word(lines.take_point(line), 1);
      lines.expect_end(line);
    }
  }
  reading.place(canvas, {});
}

}  // namespace

Format life_106_format() { return {.recognises = recognises, .read = read}; }

}  // namespace warplife::formats
