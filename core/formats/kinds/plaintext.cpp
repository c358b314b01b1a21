// Plaintext (.cells) and dblife (.l): a picture, with comments behind '!'.
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/bands.hpp"
#include "core/formats/format.hpp"
#include "core/formats/picture.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) {
  const PictureStyle style = picture_style(head);
  return first_line(head).starts_with('!') || !style.own_mark.empty() ||
         looks_like_picture(first_line(head, "#!"), style);
}

// dblife opens with the keys that move its cursor to the picture's corner, such as 3k8h@!.
bool is_dblife_move(std::string_view line) {
  return line.ends_with("@!") && line.find_first_not_of("0123456789hjkl") == line.size() - 2;
}

bool is_name(std::string_view line) { return take_word(line, "!") && take_word(line, "Name:"); }

void read_comment(Reading& reading, std::string_view text) {
  const Description& description = reading.pattern.description;
  if (description.name.empty() && take_word(text, "Name:")) {
    reading.set_name(text);
  } else if (description.author.empty() && take_word(text, "Author:")) {
    reading.set_author(text);
  } else {
    reading.add_comment(text.substr(text.starts_with(' ') ? 1 : 0));
  }
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  const PictureStyle style = picture_style(lines.head());
  if (style.commas_may_separate) {
    reading.warn("commas were read as dead cells; if they separate cells, use tabs in their place");
  }
  Canvas canvas;
  Size frame;
  int64_t y = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view text = trimmed(*line);
    if (y == 0 && is_dblife_move(text)) continue;
    if (y > 0 && is_name(text) && !reading.pattern.description.name.empty()) {
      reading.skip_further_patterns();
    } else if (text.starts_with('!')) {
      read_comment(reading, text.substr(1));
    } else if (style.is_comment(text)) {
      reading.add_hash_line(text);
    } else if (!text.empty()) {
      const int64_t width = read_picture_row(lines, trimmed_end(*line), style, {0, y}, canvas);
      frame = {std::max(frame.width, width), ++y};
    } else if (y > 0) {
      ++y;  // Within the picture, an empty line is a dead row.
    }
  }
  if (y == 0) throw Error("there are comments, but no pattern");
  reading.centre(canvas.cells(), {frame.width, frame.height});
}

Losses write(const Pattern& pattern, const ByteSink& sink) {
  sink(description_lines(pattern.description,
                         {.name = "!Name: ", .author = "!Author: ", .comment = "! "}));
  if (pattern.cells.frame().empty()) sink(".\n");
  const int64_t width = to_int64(pattern.cells.frame().width);
  std::string text;
  const Cells live =
      pattern.spec().rule.marks() ? pattern.cells.plane(0) : pattern.cells.occupied();
  for_each_row(bands_of(live), [&](int64_t /*y*/, const Bitmap& band, int64_t y) {
    const std::span<const uint64_t> row = band.row(y);
    text.resize(width + 1, '\n');
    for (int64_t x = 0; x < width; ++x) text[x] = (row[x / 64] >> (x % 64) & 1) != 0 ? 'O' : '.';
    sink(text);
  });
  return board_losses(pattern);
}

Int bytes(const Cells& cells) { return (cells.frame().width + 1) * cells.frame().height; }

}  // namespace

Format plaintext_format() {
  return {.recognises = recognises,
          .read = read,
          .extension = ".cells",
          .other_extension = ".l",
          .write = write,
          .bytes = bytes};
}

}  // namespace warplife::formats
