// Cells with more than two states: counting, converting and viewing them.
#pragma once

#include <vector>

#include "core/life/cells.hpp"
#include "core/life/rule.hpp"

namespace warplife {

// The fewest planes that hold them: every cell that is not dead, put in `state`.
Cells in_state(const Cells& cells, int state);

int state_at(const Cells& cells, const Place& place);

// By state, for as many as the planes could hold. State 0 is not counted.
std::vector<Int> state_counts(const Cells& cells);

// Higher states become the highest there is, as in Golly.
Cells limited_to(const Cells& cells, int states);

// Cells of one rule as cells of another. Marks mean nothing to a rule that keeps none, so there
// only the live cells remain, in state 1. Otherwise they are limited to its states.
Cells converted(const Cells& cells, const Rule& from, const Rule& to);

// As Cells::view, with each texel's mean colour if the rule has more than two states.
View coloured_view(const Cells& cells, const Box& area, int level, const Rule& rule);

}  // namespace warplife
