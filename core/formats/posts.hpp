// What surrounds a pattern in a forum post, a chat or an email.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace warplife::formats {

// The line, trimmed, less any marks of quotation and tags of a code block that it starts with.
std::string_view without_markup(std::string_view line);

struct PostLine {
  std::string_view prose;
  std::string_view code;  // Without markup.
};

// Splits a line where a tag opens a code block whose start `is_code`. With no such tag, the prose
// is the whole line.
PostLine split_at_code(std::string_view line, bool (*is_code)(std::string_view));

// Whether the comments hold a LifeViewer script, between [[ and ]], that puts cells on the board.
bool viewer_script_adds_cells(std::span<const std::string> comments);

}  // namespace warplife::formats
