// Run-length encoding: the format of Golly, LifeWiki and the clipboard.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "core/formats/format.hpp"
#include "core/formats/run_decoder.hpp"
#include "core/formats/run_encoder.hpp"
#include "core/rules/text.hpp"
#include "core/text.hpp"

namespace warplife::formats {
namespace {

bool is_header(std::string_view line) { return take_word(line, "x") && line.starts_with('='); }

bool is_data(std::string_view line) {
  const std::string_view data = line.substr(0, line.find('!'));
  return !data.empty() && data.find_first_not_of("0123456789boxy.A$ \t") == data.npos &&
         line.find_first_of("0123456789b$!") != line.npos;
}

bool recognises(std::string_view head) {
  const std::string_view line = first_line(head, "#");
  return is_header(line) || is_data(line) || (line.empty() && !first_line(head).empty());
}

class RleReader {
 public:
  explicit RleReader(Reading& reading)
      : reading_(reading), lines_(reading.lines), decoder_(reading) {}

  void read() {
    while (const std::optional<std::string_view> next = lines_.next()) {
      const std::string_view line = trimmed(*next);
      if (line.empty()) continue;
      if (line[0] == '#') {
        read_hash_line(line);
      } else if (ended_) {
        reading_.add_comment(*next);
      } else {
        read_data(!started_ && is_header(line) ? read_header(line) : line);
      }
    }
    if (!started_) throw Error("there are comments, but no pattern");
    if (!ended_) reading_.warn("there is no closing '!', so the pattern may be cut short");
    place(decoder_.finish());
  }

 private:
  void read_hash_line(std::string_view line) {
    const bool first = std::exchange(at_top_, false);
    if (line.starts_with("#CXRLE")) {
      at_top_ = first && !started_;
      if (at_top_) {
        read_extension(line.substr(6));
      } else {
        reading_.warn("#CXRLE is not the first line, so it was ignored, as Golly ignores it");
      }
    } else if (!ended_ && take_tag(line, "#r")) {
      comment_rule_ = lines_.field(line);
      if (started_) use_comment_rule();
    } else if (!is_old_position(line)) {
      reading_.add_hash_line(line);
    }
  }

  // Golly skips these, and they would be wrong in a file saved later.
  static bool is_old_position(std::string_view line) {
    return (line.starts_with("#P ") || line.starts_with("#R ")) &&
           line.find_first_not_of("0123456789+- \t", 2) == line.npos;
  }

  void read_extension(std::string_view text) {
    while (!(text = trimmed(text)).empty()) {
      if (take_word(text, "Pos")) {
        expect(text, "=");
        position_ = lines_.take_point(text);
      } else if (take_word(text, "Gen")) {
        expect(text, "=");
        reading_.set_generation(text);
      } else {
        text.remove_prefix(std::min(text.find_first_of(" \t"), text.size()));
      }
    }
  }

  void expect(std::string_view& text, std::string_view word) const {
    if (!take_word(text, word)) lines_.fail(text, fmt::format("expected '{}'", word));
  }

  int64_t take_side(std::string_view& text, std::string_view name) const {
    expect(text, name);
    expect(text, "=");
    const int64_t side = lines_.take_number(text, "a size", std::numeric_limits<int64_t>::max());
    take_word(text, ",");
    return side;
  }

  // Returns the data on the header's line, which is where a paste that lost its breaks has it.
  std::string_view read_header(std::string_view text) {
    declared_.width = take_side(text, "x");
    declared_.height = take_side(text, "y");
    if (const size_t rule = lowered(text).find("rule"); rule != text.npos) {
      text.remove_prefix(rule + 4);
      expect(text, "=");
      read_rule(text);
    }
    if (text.empty() || (is_data(text) && text.find_first_of("$!") != text.npos)) return text;
    if (!header_has_rule_ && !is_one_of('=', text)) lines_.expect_end(text);
    reading_.warn(fmt::format("{} in the header was ignored", excerpt(text)));
    return {};
  }

  // A rule runs to the next blank, unless it is a name or a spelling with blanks in it.
  void read_rule(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    const std::string_view rest = trimmed(text.substr(word.size()));
    const bool prose_follows = is_one_of('/', word.substr(0, word.size() - 1)) && !rest.empty() &&
                               !is_digit(rest[0]) && !is_one_of(rest[0], "/:");
    std::string_view rule = prose_follows || rest.find_first_of("$!=#") != rest.npos ? word : text;
    text = trimmed(text.substr(rule.size()));
    if (rule.ends_with(',')) rule.remove_suffix(1);
    header_has_rule_ = !rule.empty();
    if (header_has_rule_) reading_.set_rule(rule, lines_.place(rule));
  }

  void use_comment_rule() {
    if (comment_rule_ && !header_has_rule_) {
      reading_.set_rule(comment_rule_->text, comment_rule_->place);
    }
  }

  void read_data(std::string_view data) {
    if (!std::exchange(started_, true)) use_comment_rule();
    if (data.empty()) return;
    if (const std::optional<std::string_view> rest = decoder_.decode(data)) {
      ended_ = true;
      if (!trimmed(*rest).empty()) reading_.add_comment(trimmed(*rest));
    }
  }

  void place(const Canvas& canvas) {
    const std::optional<Grid>& grid = reading_.pattern.grid;
    const Size room = grid ? grid->size : Size{max_side, max_side};
    if (position_) {
      reading_.place(canvas, *position_);
    } else if (!whole(declared_).empty() && whole(room).contains(whole(declared_))) {
      reading_.centre(canvas, declared_);
    } else {
      // Golly starts these at the grid's top-left.
      reading_.centre(canvas,
                      grid ? room : Size{canvas.bounds().right(), canvas.bounds().bottom()});
    }
  }

  Reading& reading_;
  Lines& lines_;
  RunDecoder decoder_;
  Size declared_;
  std::optional<Point> position_;
  std::optional<Field> comment_rule_;  // From #r; the header's wins.
  bool header_has_rule_ = false;
  bool at_top_ = true;
  bool started_ = false;
  bool ended_ = false;
};

Losses write(const Pattern& pattern, const ByteSink& sink) {
  std::string head;
  if (pattern.positioned) head += fmt::format(" Pos={},{}", pattern.corner.x, pattern.corner.y);
  if (pattern.generation != 0) head += fmt::format(" Gen={}", pattern.generation);
  if (!head.empty()) head = "#CXRLE" + head + "\n";
  head += hash_lines(pattern);
  head += fmt::format("x = {}, y = {}", pattern.cells.size().width, pattern.cells.size().height);
  if (pattern.rule || pattern.grid) {
    head += ", rule = " + to_string(pattern.rule.value_or(Rule()), pattern.grid);
  }
  sink(head + "\n");
  encode_runs(pattern.cells, sink);
  return {};
}

}  // namespace

Format rle_format() {
  return {.recognises = recognises,
          .read = [](Reading& reading) { RleReader(reading).read(); },
          .extension = ".rle",
          .write = write};
}

}  // namespace warplife::formats
