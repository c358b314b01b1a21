#include "cpu/engines.hpp"

#include "core/table_row.hpp"

namespace warplife::cpu {

EngineTable engines() {
  return {
      WARPLIFE_ROW(EngineInfo, array_engine),
      WARPLIFE_ROW(EngineInfo, simd_engine),
  };
}

}  // namespace warplife::cpu
