#include "cpu/engines.hpp"

namespace warplife::cpu {

EngineInfo array_engine();
EngineInfo simd_engine();
EngineInfo lookup_engine();
EngineInfo ranged_engine();
EngineInfo planes_engine();
EngineInfo hashlife_engine();

EngineTable engines() {
  return {
      array_engine(),  simd_engine(),   lookup_engine(),
      ranged_engine(), planes_engine(), hashlife_engine(),
  };
}

}  // namespace warplife::cpu
