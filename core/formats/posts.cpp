#include "core/formats/posts.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace warplife::formats {
namespace {

constexpr auto markup = std::to_array<std::string_view>(
    {">", "`", "[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>", "Code: Select all"});

constexpr auto opening_tags =
    std::to_array<std::string_view>({"`", "[code]", "<pre>", "<code>", "Code: Select all"});

constexpr auto adding_commands = std::to_array<std::string_view>({"paste", "randomize"});

// A word, or a whole string in quotes.
std::string_view take_token(std::string_view& text) {
  const size_t end =
      text[0] == '"' ? std::min(text.find('"', 1), text.size()) + 1 : text.find_first_of(" \t");
  const std::string_view token = text.substr(0, end);
  text = trimmed(text.substr(token.size()));
  return token;
}

bool take_any(std::string_view& text, std::span<const std::string_view> marks) {
  return !text.empty() && std::ranges::any_of(marks, [&text](std::string_view mark) {
    return lowered(text[0]) == lowered(mark[0]) && take_word(text, mark);
  });
}

}  // namespace

std::string_view without_markup(std::string_view line) {
  line = trimmed(line);
  while (take_any(line, markup)) {
  }
  return line;
}

PostLine split_at_code(std::string_view line, bool (*is_code)(std::string_view)) {
  for (std::string_view rest = trimmed(line); !rest.empty();) {
    const std::string_view before = line.substr(0, rest.data() - line.data());
    if (!take_any(rest, opening_tags)) {
      rest.remove_prefix(1);
      continue;
    }
    rest = without_markup(rest);
    if (!is_code(rest)) continue;
    // Code that closes with no '!' is only quoted, as in "write `x = 3, y = 3` first".
    const size_t end = rest.find_first_of("!`[<");
    if (end == rest.npos || rest[end] == '!' || rest.substr(end).starts_with("[[")) {
      return {before, rest};
    }
    rest.remove_prefix(end);
  }
  return {line, {}};
}

bool viewer_script_adds_cells(std::span<const std::string> comments) {
  bool in_script = false;
  for (const std::string& comment : comments) {
    for (std::string_view rest = trimmed(comment); !rest.empty();) {
      const std::string_view token = take_token(rest);
      if (token == "[[" || token == "]]") in_script = token == "[[";
      if (in_script && std::ranges::count(adding_commands, lowered(token)) > 0) return true;
    }
  }
  return false;
}

}  // namespace warplife::formats
