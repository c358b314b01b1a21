// The engine around a kernel that is launched over the whole board, a step at a time.
#pragma once

#include "core/life/engine_info.hpp"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {

// StepKernel's two functions, for a kernel whose own must carry state.
struct StepCalls {
  std::function<void(const Step&, dim3 block, cudaStream_t)> run;
  std::function<KernelResources(dim3 block)> resources;
  std::optional<int> block_rows;  // The rows that a block writes, if not one for each of its own.
};

// An engine's row in the table, less its name, idea and sources.
EngineInfo step_engine(const StepKernel& kernel, const StepCalls& calls);

inline EngineInfo step_engine(const StepKernel& kernel) {
  return step_engine(kernel, {kernel.run, kernel.resources});
}

}  // namespace warplife::gpu
