#pragma once

#include "core/life/engine_info.hpp"

namespace warplife {

// Every built-in engine: the CPU's, then the GPU's, each slowest idea first. The last one that can
// run a board is therefore its default.
EngineTable builtin_engines();

}  // namespace warplife
