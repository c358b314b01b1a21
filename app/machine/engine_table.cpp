#include "app/machine/engine_table.hpp"

#include "cpu/engines.hpp"
#include "gpu/gpu.hpp"

namespace warplife {

EngineTable builtin_engines() {
  EngineTable table = cpu::engines();
  for (EngineInfo& info : gpu::engines()) table.push_back(std::move(info));
  return table;
}

}  // namespace warplife
