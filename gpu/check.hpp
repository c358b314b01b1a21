// CUDA's error codes as exceptions.
#pragma once

#include <cuda_runtime.h>

namespace warplife::gpu {

// Throws DeviceLost if the GPU no longer takes any work, or else OutOfMemory or Error. `action`
// completes "CUDA could not ...".
void check(cudaError_t status, const char* action);

// The sticky error that check() has seen, or cudaSuccess.
cudaError_t sticky_error();

}  // namespace warplife::gpu
