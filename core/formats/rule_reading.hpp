// The rule of a pattern that is being read. Its file may come after the cells, so the rule is made
// last, and only then are the cells' states checked.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/formats.hpp"
#include "core/formats/lines.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::formats {

// Golly takes no rule file in a macrocell, so there each of its lines is a comment behind this.
inline constexpr std::string_view macrocell_rule_mark = "#@";

class RuleReading {
 public:
  RuleReading(const Lines& lines, ReadOptions options, RuleSearch search)
      : lines_(lines), options_(std::move(options)), search_(std::move(search)) {}

  // With an optional grid suffix. A later one replaces an earlier.
  void set(Field rule) { written_ = std::move(rule); }
  void set_default_grid(Field grid) { default_grid_ = std::move(grid); }
  bool is_replaced() const { return options_.rule.has_value(); }

  // Takes a line, and says so, if it belongs to the file of this pattern's rule: from the @RULE
  // line that names it, they all do.
  bool take_enclosed(std::string_view line);

  // Notes that `part` of the current line is a cell in this state. Returns a state that fits a
  // byte.
  int take_state(int64_t state, std::string_view part);
  void take_states_as_colours() { has_colours_ = true; }  // Of live cells, if the rule has no more.

  // Gives the pattern its rule and grid. Only the first call does anything.
  void settle(Pattern& pattern);

  // A warning if the pattern has its own copy of a rule, and the user has since changed theirs.
  std::optional<std::string> outdated_copy(const Pattern& pattern) const;

  // Fails at the first cell whose state the rule lacks. Returns a warning if marks were dropped.
  std::optional<std::string> fit_cells(Pattern& pattern) const;

 private:
  struct Sighting {
    int64_t state = 0;
    TextPlace place;
  };

  bool is_wanted(std::string_view name) const;
  std::optional<Rule> written_rule(const RuleSearch& search) const;
  std::optional<Grid> written_grid(const Rule& rule) const;

  const Lines& lines_;
  ReadOptions options_;
  RuleSearch search_;
  std::optional<Field> written_;
  std::optional<Field> default_grid_;
  std::optional<Rule> own_;    // The file's, if it is known.
  std::string enclosed_name_;  // As `comparable` has it.
  std::string enclosed_text_;
  std::vector<Sighting> highest_;  // Each state that was higher than all before it.
  bool has_colours_ = false;
  bool settled_ = false;
};

}  // namespace warplife::formats
