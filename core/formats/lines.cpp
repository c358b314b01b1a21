#include "core/formats/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

constexpr size_t chunk_bytes = size_t{1} << 16;
constexpr size_t head_bytes = size_t{1} << 20;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr char dos_end_of_file = '\x1A';

// In every format. Cells may follow a '#' too: after MCell's #L, or in a row that has no letters.
bool is_comment(std::string_view line) {
  const std::string_view start = trimmed(line.substr(0, 256));
  if (!start.starts_with('#')) return start.starts_with('!');
  return !has_tag(start, "#L") && std::ranges::any_of(start, is_letter);
}

// The line, or nothing if it only opens or closes a code block of Markdown or of a forum.
std::string_view unless_fence(std::string_view line) {
  const std::string_view text = trimmed(line);
  const bool is_fence =
      (text.starts_with("```") && std::ranges::all_of(text.substr(3), is_letter)) ||
      text == "[code]" || text == "[/code]";
  return is_fence ? line.substr(0, 0) : line;
}

}  // namespace

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

void fail(TextPlace place, std::string_view mistake) {
  throw Error(fmt::format("line {}, column {}: {}", place.line, place.column, mistake));
}

Lines::Lines(ByteSource source) : source_(std::move(source)) {
  while (buffer_.size() < head_bytes && fetch()) {
  }
  while (buffer_.starts_with(byte_order_mark)) buffer_.erase(0, byte_order_mark.size());
}

bool Lines::fetch() {
  if (ended_) return false;
  const size_t start = buffer_.size();
  make_room(buffer_, start + chunk_bytes, "a very long line");
  buffer_.resize(start + chunk_bytes);
  const size_t count = source_(std::span(buffer_).subspan(start));
  buffer_.resize(start + count);
  ended_ = count == 0;
  fetched_ += count;
  if (fetched_ > max_text_bytes) {
    throw Error(fmt::format("the text is over the limit of {}", format_bytes(max_text_bytes)));
  }
  tidy_from(start);
  return !ended_;
}

// Either pair of bytes, CR LF or a no-break space's, may straddle two chunks.
void Lines::tidy_from(size_t start) {
  for (size_t at = start; (at = buffer_.find(dos_end_of_file, at)) != buffer_.npos;) {
    buffer_[at] = ' ';
  }
  const std::string_view fresh = std::string_view(buffer_).substr(start);
  if (!after_return_ && !is_one_of('\r', fresh) && !is_one_of(no_break_space[1], fresh)) return;
  size_t kept = start;
  for (const char c : fresh) {
    if (c == no_break_space[1] && kept > 0 && buffer_[kept - 1] == no_break_space[0]) {
      buffer_[kept - 1] = ' ';
    } else if (c != '\n' || !after_return_) {
      buffer_[kept++] = c == '\r' ? '\n' : c;
    }
    after_return_ = c == '\r';
  }
  buffer_.resize(kept);
}

std::optional<std::string_view> Lines::next(const CommentFinder& find_comment) {
  // Enough of a comment is held for the reader to see that it is over the limit.
  constexpr size_t held = max_comment_bytes + chunk_bytes;
  size_t comment = std::string::npos;
  size_t next_look = held;  // It doubles, to keep the reading of a long line linear.
  size_t end = buffer_.find('\n', next_start_);
  while (end == std::string::npos) {
    buffer_.erase(0, next_start_);
    next_start_ = 0;
    if (comment == std::string::npos && buffer_.size() > next_look) {
      next_look *= 2;
      if (find_comment) comment = find_comment(buffer_);
      if (is_comment(buffer_)) comment = 0;
    }
    if (comment < buffer_.size()) buffer_.resize(std::min(buffer_.size(), comment + held));
    const size_t searched = buffer_.size();
    if (searched > max_line_bytes) {
      formats::fail({line_number_ + 1},
                    fmt::format("the line is over the limit of {}", format_bytes(max_line_bytes)));
    }
    if (!fetch()) {
      if (buffer_.empty()) return std::nullopt;
      buffer_ += '\n';
    }
    end = buffer_.find('\n', searched);
  }
  ++line_number_;
  line_start_ = std::exchange(next_start_, end + 1);
  return unless_fence(std::string_view(buffer_).substr(line_start_, end - line_start_));
}

TextPlace Lines::place(std::string_view part) const {
  return {line_number_, part.data() - (buffer_.data() + line_start_) + 1};
}

void Lines::fail(std::string_view part, std::string_view mistake) const {
  formats::fail(place(part), mistake);
}

// With their sign, if that is a minus.
std::string_view Lines::take_digits(std::string_view& text, std::string_view what) const {
  text = trimmed(text);
  const size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  size_t end = sign;
  while (end < text.size() && is_digit(text[end])) ++end;
  if (end == sign) {
    fail(text, fmt::format("expected {}, not {}", what,
                           text.empty() ? "the end of the line" : excerpt(text)));
  }
  const std::string_view digits = text.substr(0, end).substr(text[0] == '+' ? 1 : 0);
  text = trimmed(text.substr(end));
  return digits;
}

int64_t Lines::take_number(std::string_view& text, std::string_view what, int64_t limit) const {
  const std::string_view digits = take_digits(text, what);
  const std::optional<int64_t> number = parse_integer(digits);
  if (!number || *number > limit || *number < -limit) {
    fail(digits, fmt::format("{} is over the limit of {} for {}", excerpt(digits), limit, what));
  }
  return *number;
}

Int Lines::take_int(std::string_view& text, std::string_view what, int exponent) const {
  const std::string_view digits = take_digits(text, what);
  // Converting a line's worth of digits would take long.
  const size_t zeros = std::min(digits.find_first_not_of("-0"), digits.size());
  if (std::cmp_less_equal(digits.size() - zeros, exponent)) {
    Int number = *parse_int(digits);
    if (abs(number) <= power_of_two(exponent)) return number;
  }
  fail(digits, fmt::format("{} is over the limit of 2^{} for {}", excerpt(digits), exponent, what));
}

Place Lines::take_place(std::string_view& text) const {
  Int x = take_int(text, "a coordinate");
  take_word(text, ",");
  return {std::move(x), take_int(text, "a coordinate")};
}

void Lines::expect_end(std::string_view rest) const {
  rest = trimmed(rest);
  if (!rest.empty()) fail(rest, fmt::format("{} does not belong here", excerpt(rest)));
}

bool has_tag(std::string_view line, std::string_view tag) {
  return line.starts_with(tag) && (line.size() == tag.size() || !is_letter(line[tag.size()]));
}

bool take_tag(std::string_view& line, std::string_view tag) {
  return has_tag(line, tag) && take_word(line, tag);
}

std::string_view take_line(std::string_view& head) {
  const std::string_view line = head.substr(0, head.find('\n'));
  head.remove_prefix(std::min(line.size() + 1, head.size()));
  return unless_fence(line);
}

bool has_signature(std::string_view head, std::string_view signature) {
  while (!head.empty()) {
    const std::string_view line = trimmed(take_line(head));
    if (line.starts_with(signature)) return true;
    if (!line.empty() && line[0] != '#') break;
  }
  return false;
}

std::string_view first_line(std::string_view head, std::string_view comment_marks) {
  while (!head.empty()) {
    const std::string_view line = trimmed(take_line(head));
    if (!line.empty() && !is_one_of(line[0], comment_marks)) return line;
  }
  return {};
}

}  // namespace warplife::formats
