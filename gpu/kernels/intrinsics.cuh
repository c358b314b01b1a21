// The few things kernels need that CUDA C++ has no plain spelling for.
#pragma once

#include <cstdint>

namespace warplife::gpu {

// Any function of three bits, on 32 bits at once, in one instruction. Bit 4a + 2b + c of `table`
// is the result for inputs a, b and c.
template <unsigned table>
__device__ __forceinline__ uint32_t lop3(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(table));
  return result;
}

// Of the words of all 32 lanes: one instruction from sm_80 on.
__device__ __forceinline__ uint32_t warp_or(uint32_t word) {
#if __CUDA_ARCH__ >= 800
  return __reduce_or_sync(0xFFFFFFFF, word);
#else
  for (int by = 16; by > 0; by /= 2) word |= __shfl_xor_sync(0xFFFFFFFF, word, by);
  return word;
#endif
}

__device__ __forceinline__ int warp_min(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(0xFFFFFFFF, value);
#else
  for (int by = 16; by > 0; by /= 2) value = min(value, __shfl_xor_sync(0xFFFFFFFF, value, by));
  return value;
#endif
}

// Starts a cache line on its way from memory, without tying up a register for it.
__device__ __forceinline__ void prefetch(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

// Hides how a value was made, so that the compiler keeps it and not its ingredients. From sm_100
// on, the strip kernel would otherwise be one register short.
__device__ __forceinline__ void forget_origin([[maybe_unused]] int& value) {
#if __CUDA_ARCH__ >= 1000
  asm volatile("" : "+r"(value));
#endif
}

// The shared memory whose size was given at launch.
__device__ __forceinline__ uint4* shared_memory() {
  extern __shared__ uint4 dynamic_shared_memory[];
  return dynamic_shared_memory;
}

// From sm_90 on, a launch may be set up while the one before it still runs (Launch::early). Such a
// kernel must call this before it touches memory.
__device__ __forceinline__ void wait_for_previous_launch() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace warplife::gpu
