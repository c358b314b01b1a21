#include "cpu/engines.hpp"

#include "cpu/array.hpp"
#include "cpu/simd/engine.hpp"

namespace warplife::cpu {

EngineTable engines() { return {array_engine(), simd_engine()}; }

}  // namespace warplife::cpu
