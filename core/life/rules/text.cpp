#include "core/life/rules/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife {
namespace {

std::string_view without_marker_suffix(std::string_view text) {
  for (const std::string_view suffix : {"history", "super"}) {
    if (lowered(text).ends_with(suffix)) return text.substr(0, text.size() - suffix.size());
  }
  return text;
}

bool is_letter_and_number(std::string_view text, char letter) {
  return text.size() > 1 && text[0] == letter && is_digit(text[1]);
}

// Whether the text is an attempt at B/S notation, not a name.
bool lists_counts(std::string_view text) {
  const size_t first = text.find_first_not_of("bs ");
  if (first == text.npos) return true;
  return first <= 3 && !is_letter(text[first]);
}

Rule parse_notation(std::string_view text) {
  if (const std::optional<std::string_view> spelled = rules::look_up(text)) text = *spelled;
  const std::string lower = lowered(text);
  if (lower.starts_with("map")) return rules::parse_map(text.substr(3));
  if (is_letter_and_number(lower, 'w')) return rules::parse_wolfram(text.substr(1));
  const auto commas = std::ranges::count(lower, ',');
  if ((is_letter_and_number(lower, 'r') && commas > 0) || (is_digit(lower[0]) && commas == 4)) {
    throw Error("Larger than Life rules are not supported");
  }
  if (is_letter_and_number(lower, 'g') ||
      (lists_counts(lower) && std::ranges::count(lower, '/') == 2)) {
    throw Error("Generations rules, which have more than two states, are not supported");
  }
  if (!lists_counts(lower) || lower.ends_with("investigator")) {
    throw Error("no two-state rule has this name, and rule tables are not supported");
  }
  return rules::parse_birth_survival(lower);
}

}  // namespace

Rule parse_rule(std::string_view text, const RuleSearch& /*search*/) {
  text = trimmed(text);
  if (text.empty()) throw Error("the rule is empty; Conway's is B3/S23");
  try {
    if (is_one_of(':', text)) throw Error("set the grid with the board's size and edges");
    const std::string_view base = without_marker_suffix(text);
    const Rule rule = parse_notation(base.empty() ? text : base);
    if (rule.background() != Background::off) {
      throw Error("rules with B0, where empty space comes alive, are not supported");
    }
    return rule;
  } catch (const Error& mistake) {
    throw Error(fmt::format("rule {}: {}", excerpt(text), mistake.what()));
  }
}

std::string to_string(const Rule& rule) {
  if (std::optional<std::string> text = rules::spell_birth_survival(rule)) return *text;
  return rules::spell_wolfram(rule).value_or(rules::spell_map(rule));
}

bool has_marker_states(std::string_view rule_text) {
  rule_text = trimmed(rule_text);
  return without_marker_suffix(rule_text) != rule_text;
}

}  // namespace warplife
