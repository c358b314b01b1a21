#include "core/life/rules/text.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/names.hpp"
#include "core/life/rules/notations.hpp"
#include "core/life/rules/search.hpp"

namespace warplife {
namespace {

// These may follow any notation or name, so they have no row in the table. Empty if there is none.
std::string_view marker_suffix(std::string_view text) {
  for (const std::string_view suffix : {"History", "Super", "Investigator"}) {
    if (text.size() > suffix.size() && lowered(text).ends_with(lowered(suffix))) return suffix;
  }
  return {};
}

// These two return none for what looks like a name.
std::optional<Rule> parse_unmarked(std::string_view text) {
  for (const rules::Notation& notation : rules::notation_table()) {
    if (std::optional<Rule> rule = notation.parse(text)) return rule;
  }
  return std::nullopt;
}

std::optional<Rule> parse_notation(std::string_view text) {
  const std::string_view suffix = marker_suffix(text);
  std::optional<Rule> base = parse_unmarked(trimmed(text.substr(0, text.size() - suffix.size())));
  if (!base || suffix.empty()) return base;
  if (suffix == "Investigator") throw Error("Investigator rules are not supported");
  if (base->family() != Family::two_state) {
    throw Error(
        fmt::format("{} can follow only a two-state rule on the 3x3 neighbourhood", suffix));
  }
  return suffix == "History" ? Rule::history(*base) : Rule::super(*base);
}

// Golly knows none of our names, so to a pattern's author a file of the same name is the rule.
std::optional<Rule> parse_name(std::string_view name, const RuleSearch& search) {
  const std::string_view suffix = marker_suffix(name);
  const std::optional<std::string_view> known =
      rules::look_up(name.substr(0, name.size() - suffix.size()));
  if (!known) return rules::find_rule_file(name, search, rules::Reach::everywhere);
  if (auto own = rules::find_rule_file(name, search, rules::Reach::users_own)) return own;
  const std::string spelled = fmt::format("{}{}", *known, suffix);
  if (std::optional<Rule> rule = parse_notation(spelled)) return rule;
  return rules::find_rule_file(spelled, search, rules::Reach::everywhere);
}

Rule parse_notation_or_name(std::string_view text, const RuleSearch& search) {
  try {
    if (std::optional<Rule> rule = parse_notation(text)) return *rule;
  } catch (const Error&) {
    // A name may look like a notation, as 2x2 and Maple do.
    if (std::optional<Rule> rule = parse_name(text, search)) return *rule;
    throw;
  }
  if (std::optional<Rule> rule = parse_name(text, search)) return *rule;
  throw Error(rules::describe_failed_search(text, search));
}

std::string spell_unmarked(const Rule& rule) {
  if (rule.file()) return rule.file()->name;
  if (rule.ranged() != nullptr) return rule.ranged()->text;
  std::optional<std::string> text;
  for (const rules::Notation& notation : rules::notation_table()) {
    if (!text && notation.spell != nullptr) text = notation.spell(rule);
  }
  return text.value();
}

}  // namespace

Rule parse_rule(std::string_view text, const RuleSearch& search) {
  text = trimmed(text);
  if (text.empty()) throw Error("the rule is empty; Conway's is B3/S23");
  try {
    if (is_one_of(':', text)) throw Error("set the grid with the board's size and edges");
    if (text.ends_with(".rule")) {
      throw Error("give its name alone, and keep the file beside the pattern or in a rules folder");
    }
    return parse_notation_or_name(text, search);
  } catch (const Error& mistake) {
    throw Error(fmt::format("rule {}: {}", excerpt(text), mistake.what()));
  }
}

std::string to_string(const Rule& rule) {
  if (!rule.marks()) return spell_unmarked(rule);
  return (rule.written_counts() == conway ? "Life" : spell_unmarked(rule)) +
         (rule.family() == Family::history ? "History" : "Super");
}

}  // namespace warplife
