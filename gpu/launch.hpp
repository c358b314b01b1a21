// Launching kernels, with every error checked.
#pragma once

#include <cuda_runtime.h>

#include "core/base/geometry.hpp"
#include "core/life/workload.hpp"
#include "gpu/check.hpp"

namespace warplife::gpu {

struct Launch {
  dim3 grid;
  dim3 block;
  cudaStream_t stream = nullptr;
  unsigned shared_bytes = 0;
  bool early = false;  // See wait_for_previous_launch().
};

// Enough blocks for this many threads each way.
inline dim3 grid_for(Size threads, dim3 block) {
  return {static_cast<unsigned>(divide_up(threads.width, block.x)),
          static_cast<unsigned>(divide_up(threads.height, block.y))};
}

// kernel<<<grid, block, shared_bytes, stream>>>(arguments...), in a form that any C++ compiler
// reads, so that the tests can run the kernels without a GPU.
template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), const Launch& shape, const Arguments&... arguments) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{shape.grid,   shape.block, shape.shared_bytes,
                                  shape.stream, &early,      shape.early ? 1U : 0U};
  check(cudaLaunchKernelEx(&config, kernel, arguments...), "launch a kernel");
}

KernelResources describe_resources(const Launch& shape, int registers, int static_shared_bytes,
                                   int resident_blocks);

template <typename... Parameters>
cudaFuncAttributes kernel_attributes(void (*kernel)(Parameters...)) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "inspect a kernel");
  return attributes;
}

template <typename... Parameters>
KernelResources kernel_resources(void (*kernel)(Parameters...), const Launch& shape) {
  const cudaFuncAttributes attributes = kernel_attributes(kernel);
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, kernel, static_cast<int>(shape.block.x * shape.block.y), shape.shared_bytes),
        "work out a kernel's occupancy");
  return describe_resources(shape, attributes.numRegs, static_cast<int>(attributes.sharedSizeBytes),
                            blocks);
}

}  // namespace warplife::gpu
