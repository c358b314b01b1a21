// What a board would cost an engine, going by its row's Guess. These pick the first engine and
// spare hopeless trials. No board is moved on their word.
#pragma once

#include "core/life/universe.hpp"

namespace warplife {

struct Survey {
  BoardSpec spec;
  Extent extent;
  int threads = 1;
};

// The board in the middle of a run.
Survey halfway(Survey board, const Int& generations);

// Starting its processor and compiling the rule, which need not hold the board up.
Seconds time_to_warm_up(const EngineInfo& info, const Rule& rule);

Seconds time_to_copy(const EngineInfo& from, const EngineInfo& to, const Survey& board);

// A generation in which everything that lives changes.
Seconds busy_generation(const EngineInfo& info, const Survey& board);

// All of it, from making the board, if it settles as Life does.
Seconds time_to_run(const EngineInfo& info, const Survey& board, const Int& generations);

}  // namespace warplife
