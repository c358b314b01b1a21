#pragma once

#include "app/options/options.hpp"

namespace warplife {

// `warplife bench FILE`. Prints what it has measured, and then throws Error if engines ended with
// different cells, one that was asked for by name did not finish, none did, or the user
// interrupted.
void bench_file(const BenchFileOptions& options, const EngineTable& engines);

}  // namespace warplife
