// The text of a rule file, by sections and numbered lines.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplife::rules {

inline constexpr size_t most_rule_file_bytes = size_t{64} << 20;

struct Section {
  std::string_view origin;
  std::string_view body;
  int heading_line = 0;

  // Visits each line that has more than a comment. An Error from `visit` gains the file and line.
  void for_each_line(const std::function<void(std::string_view)>& visit) const;

  // Throws Error, for a mistake in the section as a whole.
  [[noreturn]] void fail(std::string_view mistake) const;
};

class RuleSource {
 public:
  // `origin` is the file's name, for messages. A .table or .tree holds just that section's body.
  RuleSource(std::string origin, std::string_view bytes);

  const std::string& origin() const { return origin_; }
  // With line feeds only, and any heading that the file's name stood for.
  const std::string& text() const { return text_; }

  // The first with this heading, such as "@TABLE". It refers to this object.
  std::optional<Section> section(std::string_view heading) const;
  bool defines_rule() const { return section("@TABLE") || section("@TREE"); }

 private:
  std::string origin_;
  std::string text_;
  int first_line_ = 1;
};

// The pieces between blanks and any of `separators`.
std::vector<std::string_view> words_of(std::string_view line, std::string_view separators = "");

// Throws Error, which says that `what` is from `least` to `most`.
int parse_between(std::string_view text, int least, int most, std::string_view what);

}  // namespace warplife::rules
