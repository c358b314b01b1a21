// What the families that build on a two-state rule do to a cell.
#pragma once

#include "core/life/rule_tree.hpp"

namespace warplife::rules {

// For two-state, Generations, History and Super rules. The rule must outlive it.
Fold fold_of(const Rule& rule);

}  // namespace warplife::rules
