#include "core/life/rules/files/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife::rules {
namespace {

std::string_view take_line(std::string_view& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line;
}

[[noreturn]] void fail_at(std::string_view origin, int line, std::string_view mistake) {
  throw Error(fmt::format("{}, line {}: {}", origin, std::max(line, 1), mistake));
}

}  // namespace

void Section::for_each_line(const std::function<void(std::string_view)>& visit) const {
  std::string_view rest = body;
  for (int number = heading_line + 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    line = trimmed(line.substr(0, line.find('#')));
    try {
      if (!line.empty()) visit(line);
    } catch (const Error& mistake) {
      fail_at(origin, number, mistake.what());
    }
  }
}

void Section::fail(std::string_view mistake) const { fail_at(origin, heading_line, mistake); }

RuleSource::RuleSource(std::string origin, std::string_view bytes) : origin_(std::move(origin)) {
  if (origin_.ends_with(".table")) text_ = "@TABLE\n";
  if (origin_.ends_with(".tree")) text_ = "@TREE\n";
  if (!text_.empty()) first_line_ = 0;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  char previous = '\0';
  for (const char c : bytes) {
    if (c != '\n' || previous != '\r') text_ += c == '\r' ? '\n' : c;
    previous = c;
  }
}

std::optional<Section> RuleSource::section(std::string_view heading) const {
  std::string_view rest = text_;
  for (int number = first_line_; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (!line.starts_with(heading) || words_of(line, "#").front() != heading) continue;
    return Section{origin_, rest.substr(0, rest.starts_with('@') ? 0 : rest.find("\n@")), number};
  }
  return std::nullopt;
}

std::vector<std::string_view> words_of(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> words;
  size_t start = 0;
  for (size_t end = 0; end <= line.size(); ++end) {
    if (end < line.size() && !is_blank(line[end]) && !is_one_of(line[end], separators)) continue;
    if (end > start) words.push_back(line.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

int parse_between(std::string_view text, int least, int most, std::string_view what) {
  const std::optional<int> number = parse_integer<int>(text);
  if (!number || *number < least || *number > most) {
    throw Error(fmt::format("{} is from {} to {}, not {}", what, least, most, excerpt(text)));
  }
  return *number;
}

}  // namespace warplife::rules
