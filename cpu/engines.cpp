#include "cpu/engines.hpp"

namespace warplife::cpu {

EngineTable engines() { return {}; }

}  // namespace warplife::cpu
