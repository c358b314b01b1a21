#pragma once

#include "core/life/engine_info.hpp"

namespace warplife::cpu {

// The CPU engines, slowest idea first.
EngineTable engines();

// cpu-simd at each instruction set, best first, on all the threads that it takes for this board and
// on one. The first of those is left out: that is cpu-simd itself.
EngineTable simd_variants(Size board, const EngineOptions& options);

}  // namespace warplife::cpu
