// A rule file's @TABLE: a list of transitions, of which the first to match a cell decides.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "core/life/rule_tree.hpp"
#include "core/life/rules/files/source.hpp"

namespace warplife::rules {

// With each value of a line's repeated variables, and each rotation and reflection, counted apart.
inline constexpr int most_transitions = 1'000'000;
inline constexpr int most_tree_entries = 1 << 24;

using StateSet = std::bitset<Rule::most_states>;

// Its cells are numbers of the table's sets.
struct Transition {
  uint32_t centre = 0;
  std::array<uint32_t, 8> neighbours{};
  uint8_t result = 0;
};

struct Table {
  int states = 0;
  std::vector<int> places;     // Of a transition's neighbours, in a Neighbourhood.
  bool any_order = false;      // The symmetry `permute`. The others are written out.
  std::vector<StateSet> sets;  // No two are equal.
  std::vector<Transition> transitions;
};

// These throw Error for a mistake, or at a limit.
Table read_table(const Section& section);
RuleTree compile(const Table& table);
void check_tree_size(size_t entries);

}  // namespace warplife::rules
