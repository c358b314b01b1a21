// Rows with a character for each cell, as plaintext and Life 1.05 have them.
#pragma once

#include <string_view>

#include "core/formats/canvas.hpp"
#include "core/formats/lines.hpp"
#include "core/formats/picture_style.hpp"

namespace warplife::formats {

// Whether a line starts as a row does. A mistake further on is then reported by its place.
bool looks_like_picture(std::string_view line, const PictureStyle& style);

// Returns the row's width. `row` is a view into the current line.
int64_t read_picture_row(const Lines& lines, std::string_view row, const PictureStyle& style,
                         Point start, Canvas& canvas);

}  // namespace warplife::formats
