#include "cpu/engines.hpp"

#include "cpu/array.hpp"

namespace warplife::cpu {

EngineTable engines() { return {array_engine()}; }

}  // namespace warplife::cpu
