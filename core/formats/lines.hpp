// A stream of bytes as lines, with only the current one in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/plane.hpp"

namespace warplife::formats {

// Fills some of the buffer and says how much: 0 at the end.
using ByteSource = std::function<size_t(std::span<char>)>;

ByteSource bytes_of(std::string_view text);  // It refers to the text.

struct TextPlace {
  int64_t line = 1;
  int64_t column = 1;
};

// Text that is used after its line has gone.
struct Field {
  std::string text;
  TextPlace place;
};

[[noreturn]] void fail(TextPlace place, std::string_view mistake);

// Takes LF, CRLF and CR as line ends, a web page's no-break spaces and DOS's end-of-file byte as
// blanks, and drops a UTF-8 byte-order mark and the fences of a code block.
class Lines {
 public:
  explicit Lines(ByteSource source);

  // Before the first next(): the start of the text, enough to tell its format.
  std::string_view head() const { return buffer_; }

  // Given the start of a very long line, tells where a comment starts that runs to its end, or
  // npos.
  using CommentFinder = std::function<size_t(std::string_view)>;

  // The line without its end, valid until the next call. A comment, which is a line of '#' or '!'
  // or what the finder finds, is cut a little beyond the limit on comments.
  std::optional<std::string_view> next(const CommentFinder& find_comment = {});

  // `part` is a view into the current line.
  TextPlace place(std::string_view part) const;
  Field field(std::string_view part) const { return {std::string(part), place(part)}; }
  [[noreturn]] void fail(std::string_view part, std::string_view mistake) const;
  void expect_end(std::string_view rest) const;

  // Removes a signed number, and the blanks round it, from the start of `text`.
  int64_t take_number(std::string_view& text, std::string_view what, int64_t limit) const;

  // The same up to 2^exponent.
  Int take_int(std::string_view& text, std::string_view what, int exponent = limit_exponent) const;
  Place take_place(std::string_view& text) const;  // x y, or x,y

 private:
  std::string_view take_digits(std::string_view& text, std::string_view what) const;
  bool fetch();
  void tidy_from(size_t start);

  ByteSource source_;
  std::string buffer_;
  size_t line_start_ = 0;
  size_t next_start_ = 0;
  int64_t line_number_ = 0;
  uint64_t fetched_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

// Whether the line starts with a tag such as #P, with no further letter. take_tag also removes it.
bool has_tag(std::string_view line, std::string_view tag);
bool take_tag(std::string_view& line, std::string_view tag);

// Removes and returns the first line of a head.
std::string_view take_line(std::string_view& head);

// Whether a line starts with the signature, and only '#' comments stand above it.
bool has_signature(std::string_view head, std::string_view signature);

// The first line that is not blank and does not start with one of `comment_marks`, trimmed.
std::string_view first_line(std::string_view head, std::string_view comment_marks = "");

}  // namespace warplife::formats
