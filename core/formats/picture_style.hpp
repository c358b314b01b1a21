// How a picture is drawn, which only its rows together can tell: in ".#." and "0,1,0", is '#' a
// comment, 0 a count, or a comma a dead cell?
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warplife::formats {

enum class Mark { live, dead, other };

struct PictureStyle {
  std::string own_mark;           // For live cells, in a picture that has none of the usual ones.
  std::optional<char> separator;  // Between all cells, as spreadsheets write them.
  bool commas_may_separate = false;  // They are read as dead cells, but the rows fit both readings.

  Mark meaning(std::string_view character) const;
  bool is_comment(std::string_view trimmed_line) const;
};

PictureStyle picture_style(std::string_view head);

// Removes and returns the first character, in UTF-8, of a text that is not empty.
std::string_view take_character(std::string_view& text);

}  // namespace warplife::formats
