// Generations: a two-state rule, as B/S or MAP, and a number of states.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/life/rules/notations.hpp"
#include "core/life/rules/notations/birth_survival.hpp"
#include "core/life/rules/notations/map.hpp"

namespace warplife::rules {
namespace {

Rule with_states(Rule base, std::string_view number) {
  const std::optional<int> states = parse_integer<int>(trimmed(number));
  if (!states || *states < 2 || *states > Rule::most_states) {
    throw Error(fmt::format("a Generations rule has from 2 to {} states, not {}", Rule::most_states,
                            excerpt(number)));
  }
  return Rule::generations(std::move(base), *states);
}

// 345/2/4, B2/S345/C4 and 12/2/3H.
std::optional<Rule> parse_three_fields(std::string_view text) {
  const size_t last = text.find_last_of("/_");
  if (!lists_counts(text) || last == text.find_first_of("/_")) return std::nullopt;
  std::string counts(trimmed(text.substr(0, last)));
  std::string_view states = text.substr(last + 1);
  if (states.ends_with('v') || states.ends_with('h')) {
    counts += states.back();
    states.remove_suffix(1);
  }
  if (!take_word(states, "c")) take_word(states, "g");
  return with_states(parse_birth_survival(counts), states);
}

// Catagolue's g4b2s345.
Rule parse_states_first(std::string_view text) {
  const size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  return with_states(parse_birth_survival(text.substr(end)), text.substr(1, end - 1));
}

// A slash is a base64 digit too, so only the length tells whether a number of states follows.
std::optional<Rule> parse_map_and_states(std::string_view text) {
  const size_t slash = text.rfind('/');
  if (slash == text.npos || !has_map_length(text.substr(0, slash)) || has_map_length(text)) {
    return std::nullopt;
  }
  return with_states(parse_map(text.substr(0, slash)), text.substr(slash + 1));
}

std::optional<Rule> parse(std::string_view text) {
  const std::string lower = lowered(text);
  if (lower.starts_with("map")) return parse_map_and_states(text.substr(3));
  if (is_letter_and_number(lower, 'g')) return parse_states_first(lower);
  return parse_three_fields(lower);
}

// Golly's has no B or S, and survival first.
std::optional<std::string> spell(const Rule& rule) {
  if (rule.family() != Family::generations) return std::nullopt;
  const std::optional<SpelledCounts> counts = spell_counts(rule);
  if (!counts) return fmt::format("{}/{}", spell_map(rule), rule.states());
  return fmt::format("{}/{}/{}{}", counts->survival, counts->birth, rule.states(), counts->suffix);
}

}  // namespace

Notation generations_notation() { return {.example = "345/2/4", .parse = parse, .spell = spell}; }

}  // namespace warplife::rules
