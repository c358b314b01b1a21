// Which rules `planes` runs. This needs no CUDA.
#pragma once

#include <optional>
#include <vector>

#include "core/life/rule_support.hpp"
#include "core/life/rule_tree.hpp"

namespace warplife::gpu {

// A table in which a cell's next state depends only on its own, and on how many of its eight
// neighbours are in the state `counted`.
struct CountingTable {
  int counted = 1;                 // Never 0.
  std::vector<uint64_t> outcomes;  // By state: see counts_that_set().
};

// None if the tree is no such table, or has too many states.
std::optional<CountingTable> as_counting_table(const RuleTree& tree);

extern const RuleSupport rules_of_planes;

}  // namespace warplife::gpu
