// Rules as people and files spell them. docs/rules.md has the notations.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/life/pattern.hpp"
#include "core/life/rule.hpp"

namespace warplife {

// Where a pattern's rule file may be, besides the folders that are always searched.
struct RuleSearch {
  // The text of a file, such as "Banks.rule", that came within the pattern or its archive.
  std::function<std::optional<std::string>(std::string_view file_name)> enclosed;
  std::optional<std::filesystem::path> beside;  // The pattern's folder.
};

// Takes any notation, a known name, or the name of a rule file. Throws Error, which explains the
// mistake, or says where the file was looked for.
Rule parse_rule(std::string_view text, const RuleSearch& search = {});

// The simplest spelling that Golly reads.
std::string to_string(const Rule& rule);

struct NamedRule {
  std::string_view name;
  std::string_view text;  // As to_string spells it.
  std::string_view character;
  Family family = Family::two_state;
  double density = 0.25;  // Of a soup that shows it well. 0 if it needs a pattern that is drawn.
};

// The presets by family, Life first.
std::span<const NamedRule> named_rules();

// A rule may end in Golly's suffix for a bounded grid, as B3/S23:T100,80 does.
struct RuleAndGrid {
  Rule rule;
  std::optional<Grid> grid;
};

RuleAndGrid parse_rule_and_grid(std::string_view text, const RuleSearch& search = {});

// Takes the text after the colon. None for the infinite plane.
std::optional<Grid> parse_grid(std::string_view text);

// The same, as Golly reads it after this rule: Larger than Life has ways of its own.
std::optional<Grid> parse_grid(std::string_view text, const Rule& rule);

// Golly has no clamped edges, so those are spelled as dead ones.
std::string to_string(const Grid& grid);
std::string to_string(const Rule& rule, const std::optional<Grid>& grid);

}  // namespace warplife
