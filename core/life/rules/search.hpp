// Where rule files are found. docs/rules.md has the order.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/life/rules/text.hpp"

namespace warplife::rules {

// The user's own files are those with the pattern, and in the user's folders.
enum class Reach { users_own, everywhere };

// None if there is no such file. Throws Error if it is faulty. Any thread may call it, and a file
// that was read lately is not compiled again.
std::optional<Rule> find_rule_file(std::string_view name, const RuleSearch& search, Reach reach);

std::string describe_failed_search(std::string_view name, const RuleSearch& search);

}  // namespace warplife::rules
