#include "app/ui/unicode.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>

namespace warplife::ui {
namespace {

// Where the character at `place` starts. Bad bytes do not lead further back than good ones could.
size_t character_start(std::string_view text, size_t place) {
  if (place >= text.size()) return text.size();
  for (int step = 0; step < 3 && place > 0 && (text[place] & 0xC0) == 0x80; ++step) --place;
  return place;
}

}  // namespace

char32_t take_character(std::string_view& text) {
  FcChar32 character = 0;
  const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                  static_cast<int>(std::min<size_t>(text.size(), 4)));
  // fontconfig lets surrogates and overlong forms through, which ImGui and desktops do not.
  std::array<FcChar8, FC_UTF8_MAX_LEN> shortest{};
  const bool valid = length > 0 && character != 0 && character <= 0x10FFFF &&
                     (character < 0xD800 || character > 0xDFFF) &&
                     FcUcs4ToUtf8(character, shortest.data()) == length;
  text.remove_prefix(valid ? length : 1);
  return valid ? character : replacement_mark;
}

std::string legible(std::string_view text, size_t most_characters) {
  std::string result;
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == most_characters) return result + "…";
    const std::string_view before = text;
    const bool marked = take_character(text) == replacement_mark;
    result += marked ? "\uFFFD" : before.substr(0, before.size() - text.size());
  }
  return result;
}

std::string_view first_bytes(std::string_view text, size_t most_bytes) {
  return text.substr(0, character_start(text, most_bytes));
}

std::string abridged(std::string_view text, size_t most_bytes) {
  const size_t half = most_bytes / 2;
  std::string result = text.size() <= most_bytes
                           ? legible(text)
                           : legible(first_bytes(text, half)) + "…" +
                                 legible(text.substr(character_start(text, text.size() - half)));
  std::ranges::replace(result, '\n', ' ');
  return result;
}

std::string with_original_bytes(std::string_view edited, std::string_view original) {
  std::string_view unmatched = original;
  while (!edited.empty() && !unmatched.empty()) {
    std::string_view edited_rest = edited;
    std::string_view original_rest = unmatched;
    const char32_t now = take_character(edited_rest);
    const char32_t was = take_character(original_rest);
    // ImGui's fields also put a mark for a character beyond 16 bits.
    if (now != was && (now != replacement_mark || was <= 0xFFFF)) break;
    edited = edited_rest;
    unmatched = original_rest;
  }
  return std::string(original.substr(0, original.size() - unmatched.size())).append(edited);
}

}  // namespace warplife::ui
