// What every reader works with: the lines of its file, and the pattern it is making of them.
#pragma once

#include <string>
#include <string_view>

#include "core/formats/canvas.hpp"
#include "core/formats/formats.hpp"
#include "core/formats/lines.hpp"
#include "core/formats/rule_reading.hpp"

namespace warplife::formats {

// Golly has no way to spell clamped edges, so this comment turns a dead-edged grid into them.
inline constexpr std::string_view clamp_comment = "warplife format 1: edges = clamp";

class Reading {
 public:
  Reading(ByteSource source, const ReadOptions& options, const RuleSearch& search)
      : lines(std::move(source)), rule(lines, options, search) {}
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  void warn(const std::string& warning);  // Repeats are dropped.

  // The file's bounded grid. Ask only once all that bears on the rule has been read.
  const std::optional<Grid>& grid();

  void set_generation(std::string_view& text);

  // These three share one limit on their size.
  void set_name(std::string_view text);
  void set_author(std::string_view text);
  void add_comment(std::string_view text);

  // For a text in which a second pattern starts.
  void warn_of_further_patterns();
  void skip_further_patterns();  // Warns, and takes all the lines that are left.

  // How much has been said of the pattern, for when what follows proves to be about another.
  struct Described {
    bool name = false;
    bool author = false;
    bool clamped = false;
    size_t comments = 0;
  };
  Described described() const;
  void forget_since(Described earlier);

  // Takes a line that starts with '#': #N is the name, #O the author, and the rest are comments.
  void add_hash_line(std::string_view line);

  // Makes these the pattern's cells, with their (0, 0) at `origin`.
  void place(const Cells& cells, const Place& origin);

  // The same for a file with no position, whose cells lie between (0, 0) and `end`.
  void centre(const Cells& cells, const Place& end);
  void centre(const Cells& cells);  // They end where the live ones do.

  LoadedPattern finish() &&;

  Lines lines;
  RuleReading rule;
  Pattern pattern;

 private:
  std::optional<std::string_view> within_comment_limit(std::string_view text);

  std::vector<std::string> warnings_;
  size_t comment_bytes_ = 0;
  bool clamped_ = false;
};

}  // namespace warplife::formats
