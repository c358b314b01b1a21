// What surrounds a pattern in a forum post, a chat or an email.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace warplife::formats {

// The line, trimmed, less any marks of quotation and tags of a code block that it starts with.
std::string_view without_markup(std::string_view line);

// Whether the comments hold a LifeViewer script, between [[ and ]], that puts cells on the board.
bool viewer_script_adds_cells(std::span<const std::string> comments);

}  // namespace warplife::formats
