#pragma once

#include "core/engine_info.hpp"

namespace warplife::cpu {

EngineInfo array_engine();

}  // namespace warplife::cpu
