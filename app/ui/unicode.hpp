// Users' text, which need not be UTF-8, as characters to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace warplife::ui {

inline constexpr char32_t replacement_mark = 0xFFFD;

// Removes the first character of a text that is not empty. A byte that starts none, or a NUL, is
// removed alone, as replacement_mark.
char32_t take_character(std::string_view& text);

// Valid UTF-8. It ends in an ellipsis if there were more characters than `most_characters`.
std::string legible(std::string_view text, size_t most_characters = std::string::npos);

// Legible, on one line, and with an ellipsis for its middle if it has more than `most_bytes`. A
// message keeps its end that way, which is where the cause or the question is.
std::string abridged(std::string_view text, size_t most_bytes);

// The start of UTF-8 text, up to `most_bytes` and in whole characters.
std::string_view first_bytes(std::string_view text, size_t most_bytes);

// `edited` began as legible(original). As far as the two still agree, its marks become the bytes
// that they stood for, so that a path still names its file.
std::string with_original_bytes(std::string_view edited, std::string_view original);

}  // namespace warplife::ui
