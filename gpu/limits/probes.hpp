// Kernels that do one thing each, as fast as the card can.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace warplife::gpu {

// Each queues one launch. This one returns the logic operations in it.
double queue_logic_probe(int multiprocessors, uint32_t* sink, cudaStream_t stream);
void queue_empty_probe(cudaStream_t stream);

// Whether the build holds machine code or PTX that suits this GPU.
bool has_code_for_device();

}  // namespace warplife::gpu
