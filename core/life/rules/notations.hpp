// The notations behind core/life/rules/text.hpp. A parser throws Error with the mistake alone, and
// a speller returns none for a rule that its notation cannot express.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/life/rule.hpp"

namespace warplife::rules {

// Neighbourhoods as masks of Rule's index. In octal, a digit is a row.
inline constexpr unsigned moore = 0757;
inline constexpr unsigned hexagonal = 0653;
inline constexpr unsigned von_neumann = 0252;

// The spelling of the rule that has this name.
std::optional<std::string_view> look_up(std::string_view name);

// B3/S23 and its other spellings, with Hensel's letters or a V or H suffix. Takes lower case.
Rule parse_birth_survival(std::string_view text);

struct SpelledCounts {
  std::string birth;
  std::string survival;
  std::string_view suffix;
};

std::optional<SpelledCounts> spell_counts(const Rule& rule);

// Moore's for a Life-like rule, and otherwise the least of the three that holds all the neighbours
// that it heeds.
unsigned neighbours_of(const Rule& rule);

// The base64 digits after MAP.
Rule parse_map(std::string_view digits);
bool has_map_length(std::string_view digits);
std::string spell_map(const Rule& rule, unsigned neighbours);

// The number after W. Each row is drawn from the one above it, and live cells stay.
Rule parse_wolfram(std::string_view number);
std::optional<std::string> spell_wolfram(const Rule& rule);

// Larger than Life and HROT. Takes lower case.
Rule parse_ranged(std::string_view text);

// JvN29, Nobili32 and Hutton32, by those names or their older ones. Takes lower case.
std::optional<Rule> von_neumann_rule(std::string_view name);

}  // namespace warplife::rules
