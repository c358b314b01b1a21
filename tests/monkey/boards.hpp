// What the monkey plays on and with.
#pragma once

#include <vector>

#include "core/life/engine_info.hpp"
#include "tests/support/random_edits.hpp"

namespace warplife::monkey {

// The oracle is slow.
inline constexpr int64_t longest_side = 70;

// One of each family, and of each kind within a family that some engine refuses.
std::vector<Rule> kinds_of_rule();

Rule any_rule(Dice& dice);
BoardSpec any_board(Dice& dice, const Rule& rule);
bool allowed(const BoardSpec& spec);

// The budget is so small that hashlife has to collect.
EngineOptions any_options(Dice& dice);

}  // namespace warplife::monkey
