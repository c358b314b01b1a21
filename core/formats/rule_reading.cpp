#include "core/formats/rule_reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/formats/limits.hpp"
#include "core/life/rules/search.hpp"
#include "core/life/states.hpp"

namespace warplife::formats {
namespace {

std::string_view without_grid(std::string_view rule) { return rule.substr(0, rule.find(':')); }

// A rule's file has '_' where its name has a slash.
std::string comparable(std::string_view name) {
  std::string plain = lowered(trimmed(name));
  std::ranges::replace_if(plain, [](char c) { return is_one_of(c, "/\\"); }, '_');
  return plain;
}

}  // namespace

bool RuleReading::is_wanted(std::string_view name) const {
  const auto names_it = [&](std::string_view rule) {
    return comparable(without_grid(rule)) == comparable(name);
  };
  return (written_ && names_it(written_->text)) || (options_.rule && names_it(*options_.rule));
}

bool RuleReading::take_enclosed(std::string_view line) {
  if (enclosed_text_.empty()) {
    std::string_view name = line = trimmed(line);
    if (!take_tag(name, "@RULE")) return false;
    if (!is_wanted(name)) name = name.substr(0, name.find_first_of(" \t"));
    if (!is_wanted(name)) return false;
    enclosed_name_ = comparable(name) + ".rule";
  }
  if (enclosed_text_.size() + line.size() >= max_enclosed_rule_bytes) {
    lines_.fail(line, fmt::format("the rule's file is over the limit of {}",
                                  format_bytes(max_enclosed_rule_bytes)));
  }
  enclosed_text_.append(line) += '\n';
  return true;
}

int RuleReading::take_state(int64_t state, std::string_view part) {
  const int64_t highest = highest_.empty() ? 1 : highest_.back().state;
  if (state > highest && highest < Rule::most_states) {
    highest_.push_back({state, lines_.place(part)});
  }
  return static_cast<int>(std::min<int64_t>(state, Rule::most_states - 1));
}

std::optional<Rule> RuleReading::written_rule(const RuleSearch& search) const {
  if (!written_) return std::nullopt;
  try {
    const std::string_view text = without_grid(written_->text);
    return text.empty() ? Rule() : parse_rule(text, search);
  } catch (const Error& mistake) {
    if (!is_replaced()) fail(written_->place, mistake.what());
    return std::nullopt;
  }
}

std::optional<Grid> RuleReading::written_grid(const Rule& rule) const {
  const auto parse = [&](std::string_view text, TextPlace place) -> std::optional<Grid> {
    try {
      return parse_grid(text, rule);
    } catch (const Error& mistake) {
      if (!options_.ignore_grid) fail(place, mistake.what());
      return std::nullopt;
    }
  };
  if (const size_t colon = written_ ? written_->text.find(':') : std::string::npos;
      colon != std::string::npos) {
    if (auto grid = parse(written_->text.substr(colon + 1), written_->place)) return grid;
  }
  return default_grid_ ? parse(default_grid_->text, default_grid_->place) : std::nullopt;
}

void RuleReading::settle(Pattern& pattern) {
  if (std::exchange(settled_, true)) return;
  RuleSearch search = search_;
  if (!enclosed_text_.empty()) {
    search.enclosed = [this](std::string_view file) -> std::optional<std::string> {
      if (comparable(file) == enclosed_name_) return enclosed_text_;
      return search_.enclosed ? search_.enclosed(file) : std::nullopt;
    };
  }
  pattern.rule = own_ = written_rule(search);
  try {
    if (options_.rule) pattern.rule = parse_rule(*options_.rule, search);
  } catch (const Error& mistake) {
    throw GivenRuleError(mistake.what());
  }
  pattern.grid = written_grid(pattern.rule.value_or(Rule()));
}

std::optional<std::string> RuleReading::outdated_copy(const Pattern& pattern) const {
  if (enclosed_text_.empty() || !pattern.rule || !pattern.rule->file()) return std::nullopt;
  const std::string name = to_string(*pattern.rule);
  try {
    const auto users =
        rules::find_rule_file(name, {.beside = search_.beside}, rules::Reach::users_own);
    if (!users || users == pattern.rule) return std::nullopt;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a broken one differs too.
  }
  return fmt::format("it runs its own copy of {0}, which differs from your {0}.rule", name);
}

std::optional<std::string> RuleReading::fit_cells(Pattern& pattern) const {
  if (highest_.empty()) return std::nullopt;
  // Under another rule, marked cells are still known to be alive or dead.
  const bool converts = is_replaced() && own_ && own_->marks();
  const std::optional<Rule>& rule = converts ? own_ : pattern.rule;
  if (has_colours_ && (own_ ? own_->states() == 2 : !written_)) {
    pattern.cells = pattern.cells.occupied();
    return std::nullopt;
  }
  const int states = rule ? rule->states() : options_.states;
  for (const auto& [state, place] : highest_) {
    if (state < states) continue;
    fail(place, fmt::format("a cell is in state {}, and the rule has only 0 {} {}", state,
                            states == 2 ? "and" : "to", states - 1));
  }
  if (!converts) return std::nullopt;
  const Cells cells = converted(pattern.cells, *own_, *pattern.rule);
  if (cells == pattern.cells) return std::nullopt;
  pattern.cells = cells.trimmed();
  return fmt::format("the marks that {} does not have were dropped", to_string(*pattern.rule));
}

}  // namespace warplife::formats
