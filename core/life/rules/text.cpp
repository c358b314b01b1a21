#include "core/life/rules/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/notations.hpp"
#include "core/life/rules/search.hpp"

namespace warplife {
namespace {

// Empty if there is none.
std::string_view marker_suffix(std::string_view text) {
  for (const std::string_view suffix : {"History", "Super", "Investigator"}) {
    if (text.size() > suffix.size() && lowered(text).ends_with(lowered(suffix))) return suffix;
  }
  return {};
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

Rule with_states(Rule base, std::string_view number) {
  const std::optional<int> states = parse_integer<int>(trimmed(number));
  if (!states || *states < 2 || *states > Rule::most_states) {
    throw Error(fmt::format("a Generations rule has from 2 to {} states, not {}", Rule::most_states,
                            excerpt(number)));
  }
  return Rule::generations(std::move(base), *states);
}

// B3/S23, or with a third field, 345/2/4, B2/S345/C4 and 12/2/3H.
Rule parse_fields(std::string_view text) {
  const size_t last = text.find_last_of("/_");
  if (last == text.find_first_of("/_")) return rules::parse_birth_survival(text);
  std::string counts(trimmed(text.substr(0, last)));
  std::string_view states = text.substr(last + 1);
  if (states.ends_with('v') || states.ends_with('h')) {
    counts += states.back();
    states.remove_suffix(1);
  }
  if (!take_word(states, "c")) take_word(states, "g");
  return with_states(rules::parse_birth_survival(counts), states);
}

// Catagolue's g4b2s345.
Rule parse_states_first(std::string_view text) {
  const size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  return with_states(rules::parse_birth_survival(text.substr(end)), text.substr(1, end - 1));
}

// A slash is a base64 digit too, so only the length tells whether a number of states follows.
Rule parse_map_and_states(std::string_view text) {
  const size_t slash = text.rfind('/');
  if (slash == text.npos || !rules::has_map_length(text.substr(0, slash)) ||
      rules::has_map_length(text)) {
    return rules::parse_map(text);
  }
  return with_states(rules::parse_map(text.substr(0, slash)), text.substr(slash + 1));
}

// These two return none for what looks like a name.
std::optional<Rule> parse_unmarked(std::string_view text) {
  const std::string lower = lowered(text);
  if (lower == "life") return Rule();
  if (lower.starts_with("map")) return parse_map_and_states(text.substr(3));
  if (is_letter_and_number(lower, 'w')) return rules::parse_wolfram(text.substr(1));
  const auto commas = std::ranges::count(lower, ',');
  if ((is_letter_and_number(lower, 'r') && commas > 0) || (is_digit(lower[0]) && commas == 4)) {
    return rules::parse_ranged(lower);
  }
  if (is_letter_and_number(lower, 'g')) return parse_states_first(lower);
  if (lists_counts(lower)) return parse_fields(lower);
  return rules::von_neumann_rule(lower);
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

// Golly's Generations has no B or S, and survival first.
std::string spell_generations(const Rule& rule) {
  const std::optional<rules::SpelledCounts> counts = rules::spell_counts(rule);
  if (!counts) {
    return fmt::format("{}/{}", rules::spell_map(rule, rules::neighbours_of(rule)), rule.states());
  }
  return fmt::format("{}/{}/{}{}", counts->survival, counts->birth, rule.states(), counts->suffix);
}

std::string spell_base(const Rule& rule) {
  if (const std::optional<rules::SpelledCounts> counts = rules::spell_counts(rule)) {
    return fmt::format("B{}/S{}{}", counts->birth, counts->survival, counts->suffix);
  }
  if (rule.marks()) return rules::spell_map(rule, rules::neighbours_of(rule));
  return rules::spell_wolfram(rule).value_or(rules::spell_map(rule, rules::moore));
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
  if (rule.file()) return rule.file()->name;
  if (rule.ranged() != nullptr) return rule.ranged()->text;
  if (rule.family() == Family::generations) return spell_generations(rule);
  if (!rule.marks()) return spell_base(rule);
  return (rule.written_counts() == conway ? "Life" : spell_base(rule)) +
         (rule.family() == Family::history ? "History" : "Super");
}

}  // namespace warplife
