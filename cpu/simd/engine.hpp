// A bitmap that threads advance a pass at a time, for any pipeline.
#pragma once

#include "core/life/engine_info.hpp"
#include "cpu/simd/pipeline.hpp"

namespace warplife::cpu::simd {

uint64_t bytes_needed(Size size, const Rule& rule);

// `gates` is how many the pipeline runs for a vector of cells in a generation.
std::unique_ptr<Engine> engine_around(CompiledPipeline pipeline, double gates,
                                      const BoardSpec& spec, const EngineOptions& options);

}  // namespace warplife::cpu::simd
