// Kernels that do one thing each, as fast as the card can.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace warplife::gpu {

// Each queues one launch. This one returns the logic operations in it.
double queue_logic_probe(int multiprocessors, uint32_t* sink, cudaStream_t stream);
// Copies within the L2 cache, between the halves of `bytes`, and returns the bytes moved.
double queue_cache_probe(int multiprocessors, uint8_t* memory, uint64_t bytes, cudaStream_t stream);

// Keeps the stream busy for about half a millisecond: time for the host to queue this many.
void queue_hold(cudaStream_t stream);
inline constexpr int launches_in_a_hold = 48;

void queue_empty_probe(cudaStream_t stream, bool early = false);

// Whether the build holds machine code or PTX that suits this GPU.
bool has_code_for_device();

}  // namespace warplife::gpu
