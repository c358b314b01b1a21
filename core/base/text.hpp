// Small things that parsers do to ASCII text.
#pragma once

#include <charconv>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace warplife {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
constexpr bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

constexpr std::string_view trimmed_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return trimmed_end(text);
}

std::string lowered(std::string_view text);

// Removes `word`, case aside, and the blanks round it, if the text starts with it.
bool take_word(std::string_view& text, std::string_view word);

// None unless the whole text is a decimal number that fits.
template <typename Integer = int64_t>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const char* first = std::to_address(text.begin());
  const auto [stop, error] = std::from_chars(first, first + text.size(), value);
  return error == std::errc{} && stop == first + text.size() ? std::optional(value) : std::nullopt;
}

// In quotes, shortened, and with nothing that a terminal would act on: for messages.
std::string excerpt(std::string_view text);

}  // namespace warplife
