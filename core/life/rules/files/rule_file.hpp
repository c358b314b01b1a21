// Golly's .rule files. docs/rules.md has the format.
#pragma once

#include <string_view>

#include "core/life/rule_tree.hpp"
#include "core/life/rules/files/source.hpp"

namespace warplife::rules {

// The colours come from `looks`, which is most often the same file. Throws Error, with the file and
// the line.
RuleFile read_rule_file(std::string_view name, const RuleSource& source, const RuleSource& looks);

// For the states that a file gives none.
std::vector<uint32_t> default_colours(int states);

}  // namespace warplife::rules
