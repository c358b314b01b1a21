#pragma once

#include "app/options/options.hpp"
#include "app/options/starting_board.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// All get the same board, so it loses its marks if one that is named has two states. Prints the
// board's warnings.
void suit_engines(StartingBoard& board, const BenchOptions& options, const EngineTable& engines);

// The rows to time if none is named. One that does not run the rule stays only to say so, where it
// is an engine for Life and the rule differs from Life in nothing but its table.
EngineTable engines_for(const Rule& rule, EngineTable engines);

// The rows that --engine and --kernel name. Throws Error, before any has run, unless each can run
// every board. `live` is as for `obstacle`.
EngineTable named_engines(const BenchOptions& options, const EngineTable& engines,
                          const std::vector<BoardSpec>& boards, const Box& live = {});

// `warplife bench` with no FILE. Prints what it has measured, and then throws Error if an engine
// was wrong, one that was asked for by name could not run, or the user interrupted.
void bench(const BenchOptions& options, const EngineTable& engines);

}  // namespace warplife
