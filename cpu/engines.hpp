#pragma once

#include "core/engine_info.hpp"

namespace warplife::cpu {

// The CPU engines, slowest idea first.
EngineTable engines();

}  // namespace warplife::cpu
