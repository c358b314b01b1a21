#include "core/formats/picture.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace warplife::formats {
namespace {

constexpr int64_t cells_per_dollar = 10;

// Gathers a row's cells into words.
class RowOfCells {
 public:
  RowOfCells(Canvas& canvas, Point start) : canvas_(canvas), start_(start) {}

  void add(int64_t count, bool alive) {
    if (alive && count > 1) canvas_.add_run(start_ + Point{x_, 0}, count);
    if (alive && count == 1) {
      if (x_ - word_start_ >= 64) flush();
      word_ |= uint64_t{1} << (x_ - word_start_);
    }
    x_ += count;
  }

  // Returns the width so far.
  int64_t flush() {
    canvas_.add_word(start_ + Point{word_start_, 0}, word_);
    word_ = 0;
    word_start_ = x_ / 64 * 64;
    return x_;
  }

 private:
  Canvas& canvas_;
  Point start_;
  int64_t x_ = 0;
  int64_t word_start_ = 0;
  uint64_t word_ = 0;
};

// As dblife has them: 14.OO is a pair, 14 cells in.
int64_t take_count(const Lines& lines, std::string_view& row) {
  const std::string_view digits = row.substr(0, row.find_first_not_of("0123456789"));
  row.remove_prefix(digits.size());
  const int64_t count = parse_integer(digits).value_or(0);
  if (count < 1 || count > max_side || row.empty() || !is_one_of(row[0], ".Oo*")) {
    lines.fail(digits, fmt::format("expected a cell, or a count from 1 to {} and a cell, not {}",
                                   max_side, excerpt(digits)));
  }
  return count;
}

}  // namespace

bool looks_like_picture(std::string_view line, const PictureStyle& style) {
  if (line.empty()) return false;
  // Lists and scripts start with dashes too.
  const size_t telling = line[0] == '-' ? line.size() : 2;
  for (size_t i = 0; i < telling && !line.empty(); ++i) {
    const std::string_view mark = take_character(line);
    if (style.meaning(mark) == Mark::other && mark != "$" && mark[0] != style.separator) {
      return false;
    }
  }
  return true;
}

int64_t read_picture_row(const Lines& lines, std::string_view row, const PictureStyle& style,
                         Point start, Canvas& canvas) {
  RowOfCells cells(canvas, start);
  bool field_is_empty = true;
  while (!row.empty()) {
    const char c = row[0];
    if (c == '.' || c == 'O') {  // Nearly all of any large picture.
      cells.add(1, c == 'O');
      field_is_empty = false;
      row.remove_prefix(1);
    } else if (c == ' ' && style.separator) {
      row.remove_prefix(1);
    } else if (c == '\t' || c == style.separator) {
      if (field_is_empty) cells.add(1, false);
      field_is_empty = true;
      row.remove_prefix(1);
    } else {
      const bool counted = is_digit(c) && style.meaning(row.substr(0, 1)) == Mark::other;
      const int64_t count = counted ? take_count(lines, row) : c == '$' ? cells_per_dollar : 1;
      const std::string_view mark = take_character(row);
      const Mark meaning = style.meaning(mark);
      if (meaning == Mark::other && c != '$') {
        lines.fail(mark, fmt::format("expected a dead cell (.) or a live one (O or *), not {}",
                                     excerpt(mark)));
      }
      cells.add(count, meaning == Mark::live);
      field_is_empty = false;
    }
  }
  return cells.flush();
}

}  // namespace warplife::formats
