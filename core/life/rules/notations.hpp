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
std::optional<std::string> spell_birth_survival(const Rule& rule);

// The base64 digits after MAP.
Rule parse_map(std::string_view digits);
std::string spell_map(const Rule& rule);

// The number after W. Each row is drawn from the one above it, and live cells stay.
Rule parse_wolfram(std::string_view number);
std::optional<std::string> spell_wolfram(const Rule& rule);

}  // namespace warplife::rules
