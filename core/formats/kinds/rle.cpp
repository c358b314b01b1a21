#include "core/formats/kinds/rle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/picture.hpp"
#include "core/formats/posts.hpp"
#include "core/formats/run_decoder.hpp"

namespace warplife::formats {
namespace {

bool is_header(std::string_view line) { return take_word(line, "x") && line.starts_with('='); }

bool is_data(std::string_view line) {
  const std::string_view data = line.substr(0, line.find('!'));
  return !data.empty() && data.find_first_not_of("0123456789boxyz.A$ \t") == data.npos &&
         line.find_first_of("0123456789b$!") != line.npos;
}

// Stricter, since a word in capitals or a row of plaintext has the same letters.
bool is_data_with_states(std::string_view line) {
  const std::string_view data = line.substr(0, line.find('!'));
  return data.find_first_not_of("0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy") == data.npos &&
         (is_one_of('$', data) ||
          (line.ends_with('!') && data.find_first_of("0123456789") != data.npos));
}

// Stricter than is_header, since prose may start with "x =" too.
bool is_header_among_prose(std::string_view line) {
  if (!take_word(line, "x") || !take_word(line, "=")) return false;
  line.remove_prefix(std::min(line.find_first_not_of("0123456789, \t"), line.size()));
  return take_word(line, "y") && line.starts_with('=');
}

bool ends_data(std::string_view line) {
  return is_data(line) && line.ends_with('!') && is_one_of('$', line);
}

bool starts_pattern(std::string_view text) {
  return text.starts_with('#') || is_header_among_prose(text);
}

PostLine split_post_line(std::string_view text) {
  const std::string_view line = without_markup(text);
  if (starts_pattern(line)) return {.code = line};
  if (line.starts_with('!')) return {.prose = text};  // A comment of plaintext's.
  return split_at_code(text, starts_pattern);
}

// Whether prose or markup comes first, and a header further down.
bool is_post(std::string_view head) {
  const std::string_view first = first_line(head, "#");
  if (is_header(first) || (is_data(first) && first.find_first_of("bo$") != first.npos))
    return false;
  while (!head.empty()) {
    const std::string_view line = take_line(head);
    if (is_header_among_prose(split_post_line(line).code)) return true;
    if (is_one_of('\0', line)) return false;  // A binary file may hold a pattern's text.
  }
  return false;
}

bool recognises(std::string_view head) {
  const std::string_view line = first_line(head, "#");
  if (is_header(line) || is_post(head)) return true;
  return (is_data(line) || is_data_with_states(line) || line.empty()) &&
         picture_style(head).own_mark.empty();
}

class RleReader {
 public:
  explicit RleReader(Reading& reading)
      : reading_(reading),
        lines_(reading.lines),
        decoder_(reading),
        in_prose_(is_post(lines_.head())) {}

  void read() {
    const Lines::CommentFinder finder = [this](std::string_view text) { return comment_in(text); };
    while (const std::optional<std::string_view> next = lines_.next(finder)) {
      if (ended_ && reading_.rule.take_enclosed(*next)) continue;
      if (among_others_) {
        read_among_others(*next);
      } else if (ended_) {
        read_below(*next);
      } else if (in_prose_) {
        read_above(*next);
      } else {
        read_code(without_markup(*next));
      }
    }
    if (!started_ && !has_header_) throw Error("there are comments, but no pattern");
    if (!started_) use_rule();
    if (!ignored_.empty()) reading_.warn(fmt::format("{} in the header was ignored", ignored_));
    if (!ended_) reading_.warn("there is no closing '!', so the pattern may be cut short");
    place(decoder_.finish());
  }

 private:
  struct Heading {
    Reading::Described start;
    bool titled = false;
  };

  size_t comment_in(std::string_view text) const {
    if (ended_) return 0;
    const std::string_view code = in_prose_ ? split_post_line(text).code : without_markup(text);
    if (code.empty()) return text.npos;
    const size_t start = code.data() - text.data();
    return code[0] == '#' ? start : text.find('!', start);
  }

  void read_code(std::string_view line) {
    if (line.starts_with('#')) {
      read_hash_line(line);
    } else {
      read_data(!started_ && is_header(line) ? read_header(line) : line);
    }
  }

  // A line of a post, down to its header.
  void read_above(std::string_view text) {
    const auto [prose, code] = split_post_line(text);
    if (ends_data(without_markup(prose))) {
      reading_.warn("a pattern with no header, above this one, was skipped");
      reading_.forget_since({});
    }
    if (!without_markup(prose).empty()) reading_.add_comment(prose);
    in_prose_ = !is_header_among_prose(code);
    read_code(code);
  }

  // Text after the '!'. The '#' lines that lead up to a second pattern are that one's.
  void read_below(std::string_view text) {
    const auto [prose, code] = split_post_line(text);
    const std::string_view words = without_markup(prose);
    const bool is_bare_pattern = ends_data(words);
    if (!words.empty() && !is_bare_pattern) {
      reading_.add_comment(prose);
      heading_.reset();
    }
    if (is_bare_pattern || is_header_among_prose(code)) {
      if (heading_) reading_.forget_since(heading_->start);
      reading_.warn_of_further_patterns();
      among_others_ = true;
      read_among_others(is_bare_pattern ? prose : code);
      return;
    }
    // A name starts a heading for certain. Other comments end with their paragraph or code block.
    const bool titled = heading_ && heading_->titled;
    if (code.empty()) {
      if (!titled) heading_.reset();
      return;
    }
    const bool is_title = has_tag(code, "#N") || has_tag(code, "#CXRLE");
    if (!heading_ || (is_title && !titled)) heading_ = Heading{reading_.described(), is_title};
    read_hash_line(code);
  }

  // From a second pattern on, the text is still kept, as notes may quote a pattern and go on. The
  // '#' lines and the scripts are not, as they would be taken for the first one's.
  void read_among_others(std::string_view text) {
    const size_t opens = text.rfind("[[");
    const size_t closes = text.rfind("]]");
    const bool has_script = in_script_ || opens != text.npos;
    if (has_script) in_script_ = closes == text.npos || (opens != text.npos && opens > closes);
    const std::string_view line = without_markup(text);
    if (!has_script && !line.empty() && line[0] != '#') reading_.add_comment(text);
  }

  void read_hash_line(std::string_view line) {
    const bool first = std::exchange(at_top_, false);
    if (line.starts_with("#CXRLE")) {
      at_top_ = first && !started_ && !has_header_;
      if (at_top_) {
        read_extension(line.substr(6));
      } else if (!ended_) {
        reading_.warn("#CXRLE is not the first line, so it was ignored, as Golly ignores it");
      }
    } else if (!ended_ && take_tag(line, "#r")) {
      comment_rule_ = lines_.field(line);
      if (started_) use_rule();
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
        position_ = lines_.take_place(text);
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

  Int take_side(std::string_view& text, std::string_view name) const {
    expect(text, name);
    expect(text, "=");
    Int side = lines_.take_int(text, "a size", limit_exponent + 2);
    take_word(text, ",");
    return side;
  }

  // Returns the data on the header's line, which is where a paste that lost its breaks has it.
  std::string_view read_header(std::string_view text) {
    has_header_ = true;
    declared_.width = take_side(text, "x");
    declared_.height = take_side(text, "y");
    const size_t rule = lowered(text).find("rule");
    if (rule != text.npos) {
      text.remove_prefix(rule + 4);
      expect(text, "=");
      read_rule(text);
    }
    if (text.empty() || (is_data(text) && text.find_first_of("$!") != text.npos)) return text;
    if (rule == text.npos && !is_one_of('=', text)) lines_.expect_end(text);
    ignored_ = excerpt(text);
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
    if (!rule.empty()) header_rule_ = lines_.field(rule);
  }

  // Not before the data starts, since a later header replaces an earlier one.
  void use_rule() {
    if (const std::optional<Field>& rule = header_rule_ ? header_rule_ : comment_rule_) {
      reading_.rule.set(*rule);
    }
  }

  void read_data(std::string_view data) {
    if (data.empty()) return;
    if (!std::exchange(started_, true)) use_rule();
    if (const std::optional<std::string_view> rest = decoder_.decode(data)) {
      ended_ = true;
      read_below(trimmed(*rest));
      heading_.reset();
    }
  }

  void place(const Cells& cells) {
    const std::optional<Grid>& grid = reading_.grid();
    const Box room = spanning_grid(reading_.pattern.spec(), centred(Size{max_side, max_side}));
    if (position_) {
      reading_.place(cells, *position_);
    } else if (!declared_.empty() && room.contains(centred(declared_))) {
      reading_.centre(cells, {declared_.width, declared_.height});
    } else if (grid) {
      // Golly starts these at its top-left, which along a tube is 0.
      reading_.centre(cells, {grid->size.width, grid->size.height});
    } else {
      reading_.centre(cells);
    }
  }

  Reading& reading_;
  Lines& lines_;
  RunDecoder decoder_;
  bool in_prose_;  // Above the header of a post.
  Box declared_;
  std::optional<Place> position_;
  std::optional<Field> comment_rule_;  // From #r; the header's wins.
  std::optional<Field> header_rule_;
  std::optional<Heading> heading_;  // The latest '#' lines below the pattern.
  std::string ignored_;             // Of the header.
  bool has_header_ = false;
  bool at_top_ = true;
  bool started_ = false;
  bool ended_ = false;
  bool among_others_ = false;  // A second pattern has started.
  bool in_script_ = false;     // Of one of those.
};

}  // namespace

Format rle_format() {
  return {.recognises = recognises,
          .read = [](Reading& reading) { RleReader(reading).read(); },
          .extension = ".rle",
          .write = rle::write,
          .bytes = rle_bytes};
}

}  // namespace warplife::formats
