#include "core/soups/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::search {

Rule searchable(const Rule& rule) {
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("a search needs a two-state 3x3 rule without B0, and {} {}",
                             to_string(rule), cause));
  };
  if (rule.ranged() != nullptr) throw refusal("is Larger than Life");
  if (rule.states() > 2 && !rule.marks())
    throw refusal(fmt::format("has {} states", rule.states()));
  Rule plain = rule.file() ? two_state_rule(rule.file()->tree) : rule.base();
  if (plain.background() != Background::off) throw refusal("has B0");
  return plain;
}

void check_prefix(const std::string& prefix) {
  constexpr size_t longest = 200;
  const auto printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (prefix.size() > longest || !std::ranges::all_of(prefix, printable)) {
    throw Error(
        fmt::format("a prefix is up to {} ASCII letters, digits, signs or spaces", longest));
  }
}

}  // namespace warplife::search
