// MAP: a two-state rule's whole table, in base64.
#pragma once

#include <string>
#include <string_view>

#include "core/life/rule.hpp"

namespace warplife::rules {

// These two take the digits after MAP.
Rule parse_map(std::string_view digits);
bool has_map_length(std::string_view digits);

std::string spell_map(const Rule& rule);

}  // namespace warplife::rules
