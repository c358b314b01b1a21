// Plaintext (.cells): a picture, with comments behind '!'.
#include "core/error.hpp"
#include "core/formats/format.hpp"
#include "core/formats/picture.hpp"
#include "core/text.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) {
  return first_line(head).starts_with('!') || looks_like_picture(first_line(head, "#!"));
}

void read_comment(Reading& reading, std::string_view text) {
  Description& description = reading.pattern.description;
  if (description.name.empty() && take_word(text, "Name:")) {
    description.name = text;
  } else if (description.author.empty() && take_word(text, "Author:")) {
    description.author = text;
  } else {
    reading.add_comment(text.substr(text.starts_with(' ') ? 1 : 0));
  }
}

void read(Reading& reading) {
  Canvas canvas;
  Size frame;
  int64_t y = 0;
  while (const std::optional<std::string_view> line = reading.lines.next()) {
    const std::string_view text = trimmed(*line);
    if (text.starts_with('!')) {
      read_comment(reading, text.substr(1));
    } else if (text.starts_with('#')) {
      reading.add_hash_line(text);
    } else if (!text.empty()) {
      const int64_t width = read_picture_row(reading.lines, trimmed_end(*line), {0, y}, canvas);
      frame = {std::max(frame.width, width), ++y};
    } else if (y > 0) {
      ++y;  // Within the picture, an empty line is a dead row.
    }
  }
  if (y == 0) throw Error("there are comments, but no pattern");
  reading.centre(canvas, frame);
}

Losses write(const Pattern& pattern, const ByteSink& sink) {
  sink(description_lines(pattern.description,
                         {.name = "!Name: ", .author = "!Author: ", .comment = "! "}));
  const auto [width, height] = pattern.cells.size();
  if (width == 0 || height == 0) sink(".\n");
  std::string row(width + 1, '\n');
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) row[x] = pattern.cells.get({x, y}) ? 'O' : '.';
    sink(row);
  }
  return board_losses(pattern);
}

}  // namespace

Format plaintext_format() {
  return {.recognises = recognises, .read = read, .extension = ".cells", .write = write};
}

}  // namespace warplife::formats
