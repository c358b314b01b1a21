#pragma once

#include "core/life/engine_info.hpp"

namespace warplife::cpu {

// The CPU engines, slowest idea first.
EngineTable engines();

}  // namespace warplife::cpu
