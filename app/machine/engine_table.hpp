#pragma once

#include "core/life/engine_info.hpp"

namespace warplife {

// Every built-in engine: the CPU's, then the GPU's, each slowest idea first.
EngineTable builtin_engines();

}  // namespace warplife
