#pragma once

#include "cpu/simd/pipeline.hpp"

namespace warplife::cpu::ageing {

// For a Generations rule, on the instruction set that is chosen.
simd::CompiledPipeline pipeline_for(const Rule& rule);

// The three-input gates that it runs for a vector of cells in a generation.
double gates_for(const Rule& rule);

}  // namespace warplife::cpu::ageing
