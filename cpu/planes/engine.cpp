#include "cpu/simd/engine.hpp"

#include "cpu/planes/pipeline.hpp"
#include "cpu/sources.hpp"

namespace warplife::cpu {

EngineInfo planes_engine() {
  return {
      .name = "cpu-planes",
      .idea =
          "Runs cpu-simd's pipeline on the live cells, and ages the dying ones in binary counters "
          "with a bit plane for each digit. It is limited by how many vectors a core can store.",
      .processor = host_processor(),
      .rules = RuleSupport::generations,
      .preference = Preference::everywhere(18),
      .guess = Guess{.generation = Seconds(1e-6), .cell = Seconds(1.2e-11), .copy = Seconds(6e-11)},
      .bytes_needed = simd::bytes_needed,
      .sources = sources(
          {"planes/pipeline.cpp", "planes/ages", "simd/layout", "simd/stage", "simd/column_code"}),
      .factory =
          [](const BoardSpec& spec, const EngineOptions& options) {
            return simd::engine_around(ageing::pipeline_for(spec.rule),
                                       ageing::gates_for(spec.rule), spec, options);
          },
  };
}

}  // namespace warplife::cpu
