#include "core/formats/picture.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace warplife::formats {
namespace {

bool is_live(char c) { return c == 'O' || c == '*' || c == 'o' || c == 'X'; }
bool is_dead(char c) { return c == '.' || c == ',' || is_blank(c); }

}  // namespace

bool looks_like_picture(std::string_view line) {
  const auto is_cell = [](char c) { return is_live(c) || is_dead(c) || c == '$'; };
  return !line.empty() && std::ranges::all_of(line.substr(0, 2), is_cell);
}

int64_t read_picture_row(const Lines& lines, std::string_view row, Point start, Canvas& canvas) {
  int64_t x = 0;
  int64_t word_start = 0;
  uint64_t word = 0;
  for (const char& c : row) {
    if (x - word_start >= 64) {
      canvas.add_word(start + Point{word_start, 0}, word);
      word_start = x;
      word = 0;
    }
    if (is_live(c)) {
      word |= uint64_t{1} << (x - word_start);
    } else if (!is_dead(c) && c != '$') {
      lines.fail({&c, 1}, fmt::format("expected a dead cell (.) or a live one (O or *), not {}",
                                      excerpt({&c, 1})));
    }
    x += c == '$' ? 10 : 1;
  }
  canvas.add_word(start + Point{word_start, 0}, word);
  return x;
}

}  // namespace warplife::formats
