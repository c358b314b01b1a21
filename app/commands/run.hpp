#pragma once

#include "app/options/options.hpp"

namespace warplife {

// `warplife run`. If a signal, a lack of memory or a fixed limit stops it early, it saves and
// reports the generation it reached, then throws Error.
void run_board(const RunOptions& options, const EngineTable& engines);

}  // namespace warplife
