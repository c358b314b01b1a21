#include "cpu/engines.hpp"

namespace warplife::cpu {

EngineInfo array_engine();
EngineInfo simd_engine();

EngineTable engines() {
  return {
      array_engine(),
      simd_engine(),
  };
}

}  // namespace warplife::cpu
