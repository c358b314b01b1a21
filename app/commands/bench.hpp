#pragma once

#include "app/options.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// The rows that --engine and --kernel name. Throws Error, before any has run, unless each can run
// every board. `live` is as for `obstacle`.
EngineTable named_engines(const BenchOptions& options, const EngineTable& engines,
                          const std::vector<BoardSpec>& boards, const Box& live = {});

// `warplife bench` with no FILE. Prints what it has measured, and then throws Error if an engine
// was wrong, one that was asked for by name could not run, or the user interrupted.
void bench(const BenchOptions& options, const EngineTable& engines);

}  // namespace warplife
