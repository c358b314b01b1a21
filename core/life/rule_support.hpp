// Which rules an engine runs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/life/rule.hpp"

namespace warplife {

struct RuleSupport {
  std::string_view label;  // For `warplife engines`, as the next is.
  std::string_view meaning;
  std::optional<std::string> (*refusal)(const Rule&) = nullptr;

  bool runs(const Rule& rule) const { return !refusal(rule); }
  bool operator==(const RuleSupport&) const = default;

  static const RuleSupport life_like;
  static const RuleSupport plain;  // As Rule::plain.
  static const RuleSupport generations;
  static const RuleSupport ranged;
  static const RuleSupport any_3x3;
  // Any 3x3 rule that is not plain. Those have faster engines, and a ladder of their own.
  static const RuleSupport many_states;
};

}  // namespace warplife
