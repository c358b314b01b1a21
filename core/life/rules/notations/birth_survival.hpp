// B3/S23 and its other spellings, with Hensel's letters or a V or H suffix.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/life/rule.hpp"

namespace warplife::rules {

// These two take lower case.
bool lists_counts(std::string_view text);  // It is an attempt at this notation, and not a name.
Rule parse_birth_survival(std::string_view text);

struct SpelledCounts {
  std::string birth;
  std::string survival;
  std::string_view suffix;
};

std::optional<SpelledCounts> spell_counts(const Rule& rule);

}  // namespace warplife::rules
