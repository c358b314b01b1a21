#include "core/base/text.hpp"

#include <fmt/format.h>

namespace warplife {

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lowered(c);
  return result;
}

bool take_word(std::string_view& text, std::string_view word) {
  const std::string_view start = trimmed(text);
  if (lowered(start.substr(0, word.size())) != lowered(word)) return false;
  text = trimmed(start.substr(word.size()));
  return true;
}

std::string excerpt(std::string_view text) {
  constexpr size_t longest = 40;
  std::string result = "'";
  for (const char c : text.substr(0, longest)) {
    result += c >= ' ' && c <= '~' ? std::string(1, c)
                                   : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return result + (text.size() > longest ? "...'" : "'");
}

}  // namespace warplife
