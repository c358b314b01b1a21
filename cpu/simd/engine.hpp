#pragma once

#include "core/engine_info.hpp"

namespace warplife::cpu {

EngineInfo simd_engine();

}  // namespace warplife::cpu
