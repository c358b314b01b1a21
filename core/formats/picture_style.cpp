#include "core/formats/picture_style.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/lines.hpp"

namespace warplife::formats {
namespace {

using Rows = std::vector<std::string_view>;

constexpr auto live_shapes = std::to_array<std::string_view>({"■", "█", "●", "⬛"});
constexpr auto dead_shapes = std::to_array<std::string_view>({"□", "░", "○", "⬜", "·"});

bool is_row_of_hashes(std::string_view line) {
  return line.find_first_not_of("#.-_,; \t") == line.npos;
}

Rows rows_of(std::string_view head, const PictureStyle& style) {
  Rows rows;
  while (!head.empty()) {
    const std::string_view line = trimmed(take_line(head));
    if (!line.empty() && !style.is_comment(line)) rows.push_back(line);
  }
  return rows;
}

// Whether dead cells have a mark that cannot be a separator.
bool marks_dead_cells(const Rows& rows, const PictureStyle& style) {
  for (std::string_view row : rows) {
    while (!row.empty()) {
      const std::string_view mark = take_character(row);
      if (style.meaning(mark) == Mark::dead && mark != "," && !is_blank(mark[0])) return true;
    }
  }
  return false;
}

// Whether the separator is used, and stands between every two marks.
bool separates(char separator, const Rows& rows) {
  bool used = false;
  for (std::string_view row : rows) {
    for (bool after_mark = false; !row.empty();) {
      const char c = take_character(row)[0];
      used = used || c == separator;
      if (c != separator && is_blank(c)) continue;
      if (c != separator && after_mark) return false;
      after_mark = c != separator;
    }
  }
  return used;
}

std::string find_own_mark(std::string_view head) {
  const PictureStyle usual;
  const Rows rows = rows_of(head, usual);
  std::set<std::string_view> marks;
  for (std::string_view row : rows) {
    while (!row.empty()) {
      const std::string_view mark = take_character(row);
      if (usual.meaning(mark) == Mark::other && mark != ";") marks.insert(mark);
      if (usual.meaning(mark) == Mark::live || marks.size() > 2) return "";
    }
  }
  if (marks == std::set<std::string_view>{"0", "1"}) return "1";
  if (marks.empty() || marks == std::set<std::string_view>{"#"}) {
    const PictureStyle hashes{.own_mark = "#"};
    const Rows with_hashes = rows_of(head, hashes);
    const auto is_mixed = [](std::string_view row) {
      return is_one_of('#', row) && row.find_first_of(".-_") != row.npos;
    };
    return !marks.empty() || std::ranges::any_of(with_hashes, is_mixed) ? "#" : "";
  }
  const std::string_view mark = *marks.begin();
  const bool is_cell = marks.size() == 1 && mark[0] != '\0' && !is_one_of(mark[0], "23456789$!");
  const bool is_table = separates('\t', rows) || separates(';', rows) || separates(',', rows);
  return is_cell && (is_table || marks_dead_cells(rows, usual)) ? std::string(mark) : "";
}

template <typename Measure>
bool all_equal(const Rows& rows, Measure measure) {
  return std::ranges::adjacent_find(rows, std::not_equal_to(), measure) == rows.end();
}

}  // namespace

std::string_view take_character(std::string_view& text) {
  size_t length = 1;
  if ((text[0] & 0xC0) == 0xC0) {
    while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  }
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

Mark PictureStyle::meaning(std::string_view character) const {
  const char c = character[0];
  if (c == 'O' || c == '*' || c == 'o' || c == 'X' || c == '@') return Mark::live;
  if (c == '.' || c == ',' || c == '-' || c == '_' || is_blank(c)) return Mark::dead;
  if (character == own_mark || std::ranges::count(live_shapes, character) > 0) return Mark::live;
  if ((c == '0' && own_mark == "1") || std::ranges::count(dead_shapes, character) > 0) {
    return Mark::dead;
  }
  return Mark::other;
}

bool PictureStyle::is_comment(std::string_view trimmed_line) const {
  if (trimmed_line.starts_with('#')) return own_mark != "#" || !is_row_of_hashes(trimmed_line);
  return trimmed_line.starts_with('!');
}

PictureStyle picture_style(std::string_view head) {
  PictureStyle style{.own_mark = find_own_mark(head)};
  const Rows rows = rows_of(head, style);
  const auto commas = [](std::string_view row) { return std::ranges::count(row, ','); };
  const auto length = [](std::string_view row) { return row.size(); };
  const auto has_gap = [](std::string_view row) { return row.find("  ") != row.npos; };
  if (separates('\t', rows)) {
    style.separator = '\t';
  } else if (separates(';', rows)) {
    style.separator = ';';
  } else if (separates(',', rows)) {
    // A table has as many commas in each row, and a drawing as many characters.
    const bool is_table = all_equal(rows, commas);
    if (marks_dead_cells(rows, style) || (is_table && !all_equal(rows, length))) {
      style.separator = ',';
    } else {
      style.commas_may_separate = is_table;
    }
  } else if (separates(' ', rows) && marks_dead_cells(rows, style) &&
             std::ranges::none_of(rows, has_gap)) {
    style.separator = ' ';
  }
  return style;
}

}  // namespace warplife::formats
