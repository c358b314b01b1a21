// The engine around a kernel that does one generation at a time.
#pragma once

#include "core/life/engine_info.hpp"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {

// StepKernel's two functions, for a kernel whose own must carry state.
struct StepCalls {
  std::function<void(const Step&, dim3 block, cudaStream_t)> run;
  std::function<KernelResources(dim3 block)> resources;
};

// An engine's row in the table, less its name, idea and sources.
EngineInfo step_engine(const StepKernel& kernel, const StepCalls& calls);

inline EngineInfo step_engine(const StepKernel& kernel) {
  return step_engine(kernel, {kernel.run, kernel.resources});
}

}  // namespace warplife::gpu
