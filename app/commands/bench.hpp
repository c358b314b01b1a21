#pragma once

#include "app/options.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// `warplife bench`. Prints what it has measured, and then throws Error if an engine was wrong, one
// that was asked for by name could not run, or the user interrupted.
void bench(const BenchOptions& options, const EngineTable& engines);

}  // namespace warplife
