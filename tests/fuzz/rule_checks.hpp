// The fuzzer's checks of rules and rule files, which need nothing above core/life.
#pragma once

#include <cstdlib>
#include <optional>
#include <random>
#include <string>

#include "core/base/error.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/files/rule_file.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"

namespace warplife {

template <typename Parse>
auto unless_refused(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error&) {
    return std::nullopt;
  }
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void try_rule(std::string_view text) {
  const auto parsed = unless_refused([text] { return parse_rule_and_grid(text); });
  if (!parsed) return;
  const RuleAndGrid again = parse_rule_and_grid(to_string(parsed->rule, parsed->grid));
  require(again.rule == parsed->rule && again.grid == parsed->grid);
}

inline void try_rule_file(std::string_view text) {
  const auto read = [](std::string_view bytes) {
    const rules::RuleSource source("Fuzzed.rule", bytes);
    return Rule(rules::read_rule_file("Fuzzed", source, source));
  };
  const auto rule = unless_refused([&] { return read(text); });
  if (!rule) return;
  require(std::ssize(state_colours(*rule)) == rule->states());
  std::minstd_rand random(1);
  for (int round = 0; round < 20; ++round) {
    Neighbourhood cells{};
    for (uint8_t& cell : cells) cell = random() % rule->states();
    require(rule->file()->tree.next(cells) < rule->states());
  }
  const Rule again = read(rule->file()->text);
  require(again == *rule && state_colours(again) == state_colours(*rule));
}

}  // namespace warplife
