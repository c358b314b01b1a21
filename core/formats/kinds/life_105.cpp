// Life 1.05: pictures, each at the position of the #P line before it.
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/picture.hpp"

namespace warplife::formats {
namespace {

// An RLE may open with the same lines, so the cells decide.
bool recognises(std::string_view head) {
  const std::string_view cells = first_line(head, "#");
  if (is_one_of('!', cells)) return false;
  const PictureStyle style = picture_style(head);
  if (!cells.empty() && !looks_like_picture(cells, style)) return false;
  if (has_signature(head, "#Life 1.05")) return true;
  for (std::string_view line; !head.empty() && (line.empty() || line[0] == '#');) {
    line = trimmed(take_line(head));
    if (has_tag(line, "#P") || has_tag(line, "#R")) {
      return cells.find_first_of(".*@") != cells.npos || !style.own_mark.empty();
    }
  }
  return false;
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  const PictureStyle style = picture_style(lines.head());
  Canvas canvas;
  int64_t y = 0;
  bool positioned = false;
  while (const std::optional<std::string_view> next = lines.next()) {
    std::string_view line = trimmed(*next);
    if (line.empty()) continue;
    if (line.starts_with("#Life")) {
      if (line.starts_with("#Life 1.0") && !canvas.bounds().empty())
        reading.skip_further_patterns();
    } else if (take_tag(line, "#P")) {
      canvas.set_origin(line.empty() ? Place{} : lines.take_place(line));
      y = 0;
      lines.expect_end(line);
      positioned = true;
    } else if (take_tag(line, "#R")) {
      reading.rule.set(lines.field(line));
    } else if (line == "#N") {
      reading.rule.set({"B3/S23", lines.place(line)});
    } else if (line[0] == '#' && style.is_comment(line)) {
      reading.add_hash_line(line);
    } else {
      read_picture_row(lines, trimmed_end(*next), style, {0, y++}, canvas);
    }
  }
  if (positioned) {
    reading.place(canvas.cells(), {});
  } else {
    reading.centre(canvas.cells(), {canvas.bounds().right(), y});
  }
}

}  // namespace

Format life_105_format() {
  return {.recognises = recognises, .read = read, .extension = ".lif", .other_extension = ".life"};
}

}  // namespace warplife::formats
