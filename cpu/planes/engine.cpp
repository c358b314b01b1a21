#include "cpu/simd/engine.hpp"

#include <algorithm>
#include <iterator>

#include "cpu/files.hpp"
#include "cpu/planes/pipeline.hpp"

namespace warplife::cpu {
namespace {

std::vector<SourceFile> sources_in_reading_order() {
  std::vector<SourceFile> files;
  for (const char* prefix : {"cpu/planes/pipeline.cpp", "cpu/planes/ages", "cpu/simd/layout",
                             "cpu/simd/stage", "cpu/simd/column_code"}) {
    std::ranges::move(sources_at(cpu_files(), prefix), std::back_inserter(files));
  }
  return files;
}

}  // namespace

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
      .sources = sources_in_reading_order(),
      .factory =
          [](const BoardSpec& spec, const EngineOptions& options) {
            return simd::engine_around(ageing::pipeline_for(spec.rule),
                                       ageing::gates_for(spec.rule), spec, options);
          },
  };
}

}  // namespace warplife::cpu
