#pragma once

#include "app/options.hpp"

namespace warplife {

// `warplife bench --window`: how smooth the real window is at unlimited speed, and what it costs.
void bench_window(const BenchOptions& options, const EngineTable& engines);

}  // namespace warplife
