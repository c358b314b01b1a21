// Just enough of CUDA to run the real kernels, and the real host code around them, on the CPU.
//
// Blocks run one after another. A block's threads are fibers that take turns at each barrier and
// shuffle, with the launch's real geometry. So this finds wrong arithmetic and wrong indices, but
// no races: compute-sanitizer does that, on a real GPU.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <utility>

#define CUDART_VERSION 12000
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)

struct dim3 {
  dim3(unsigned across = 1, unsigned down = 1) : x(across), y(down) {}
  unsigned x;
  unsigned y;
};

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

enum cudaError_t : int {
  cudaSuccess = 0,
  cudaErrorMemoryAllocation = 2,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInsufficientDriver = 35,
  cudaErrorInvalidDeviceFunction = 98,
  cudaErrorNoDevice = 100,
  cudaErrorNoKernelImageForDevice = 209,
  cudaErrorUnsupportedPtxVersion = 222,
  cudaErrorIllegalAddress = 700,
  cudaErrorUnknown = 999,
};

enum {
  cudaStreamNonBlocking,
  cudaMemcpyDefault,
  cudaEventBlockingSync,
  cudaBoundaryModeZero,
  cudaLaunchAttributeProgrammaticStreamSerialization,
};

using cudaStream_t = struct ShimStream*;
using cudaEvent_t = struct ShimEvent*;
using cudaSurfaceObject_t = unsigned long long;

struct cudaDeviceProp {
  const char* name;
  int major, minor, multiProcessorCount, maxThreadsPerMultiProcessor;
  size_t totalGlobalMem;
  int l2CacheSize = 1 << 20;
};

struct cudaFuncAttributes {
  int numRegs, ptxVersion;
  size_t sharedSizeBytes;
};

struct cudaLaunchAttribute {
  int id;
  struct {
    int programmaticStreamSerializationAllowed;
  } val;
};

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};

namespace shim {

// What every allocation and launch answers from now on, for tests of faults.
inline cudaError_t injected_error = cudaSuccess;
// Whether the context is lost with it, so that waiting for a stream fails too.
inline bool error_is_sticky = false;

cudaError_t run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread);
uint4* block_memory();
int lane();

// Waits until the whole warp has offered a value, and returns all 32.
const uint64_t* exchange(uint64_t value);

}  // namespace shim

inline dim3 threadIdx, blockIdx, blockDim, gridDim;

const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaMemGetInfo(size_t* free, size_t* total);
cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, int kind, cudaStream_t);
cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t);
cudaError_t cudaDeviceGetStreamPriorityRange(int* lowest, int* highest);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaEventCreate(cudaEvent_t* event);
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
  return cudaEventCreate(event);
}
inline cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaStreamSynchronize(nullptr); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end);
cudaError_t cudaEventDestroy(cudaEvent_t event);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, auto* /*kernel*/) {
  *attributes = {};
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, auto* /*kernel*/,
                                                          int /*threads*/, size_t /*shared*/) {
  *blocks = 1;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, auto* kernel,
                               const auto&... arguments) {
  return shim::run_grid(*config, [&] { kernel(arguments...); });
}

using std::max;
using std::min;

void __syncthreads();
void surf2Dwrite(uint32_t value, cudaSurfaceObject_t surface, int x, int y, int mode);

template <typename Value>
Value __shfl_sync(unsigned /*mask*/, Value value, int source, int width = 32) {
  const int from = shim::lane() / width * width + (source & (width - 1));
  return static_cast<Value>(shim::exchange(value)[from]);
}

auto __shfl_up_sync(unsigned mask, auto value, int by) {
  return __shfl_sync(mask, value, shim::lane() - (shim::lane() >= by ? by : 0));
}

auto __shfl_down_sync(unsigned mask, auto value, int by) {
  return __shfl_sync(mask, value, shim::lane() + (shim::lane() + by < 32 ? by : 0));
}

auto __shfl_xor_sync(unsigned mask, auto value, int bits) {
  return __shfl_sync(mask, value, shim::lane() ^ bits);
}

inline unsigned __ballot_sync(unsigned /*mask*/, bool vote) {
  const uint64_t* votes = shim::exchange(vote ? 1 : 0);
  unsigned ballot = 0;
  for (int lane = 0; lane < 32; ++lane) ballot |= static_cast<unsigned>(votes[lane]) << lane;
  return ballot;
}

inline bool __any_sync(unsigned mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline void __syncwarp() { shim::exchange(0); }
inline void __threadfence() {}
inline uint4 __ldcg(const uint4* place) { return *place; }

inline long long clock64() {
  static long long cycles = 0;
  return cycles += 1 << 20;
}

inline uint32_t __funnelshift_l(uint32_t low, uint32_t high, unsigned by) {
  return (uint64_t{high} << 32 | low) << (by & 31) >> 32;
}

inline uint32_t __funnelshift_r(uint32_t low, uint32_t high, unsigned by) {
  return (uint64_t{high} << 32 | low) >> (by & 31);
}

inline uint32_t __brev(uint32_t word) {
  uint32_t reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (word >> bit & 1) << (31 - bit);
  return reversed;
}

inline uint32_t __dp4a(uint32_t bytes, uint32_t weights, uint32_t sum) {
  for (int bit = 0; bit < 32; bit += 8) sum += (bytes >> bit & 255) * (weights >> bit & 255);
  return sum;
}

inline int __popc(uint32_t word) { return std::popcount(word); }
inline int __clz(uint32_t word) { return std::countl_zero(word); }
inline int __ffs(uint32_t word) { return word == 0 ? 0 : std::countr_zero(word) + 1; }

template <typename Value>
Value atomicExch(Value* place, Value value) {
  return std::exchange(*place, value);
}

auto atomicAdd(auto* total, auto value) { return std::exchange(*total, *total + value); }
auto atomicOr(auto* bits, auto value) { return std::exchange(*bits, *bits | value); }
auto atomicAnd(auto* bits, auto value) { return std::exchange(*bits, *bits & value); }
auto atomicMin(auto* least, auto value) { return atomicExch(least, std::min(*least, value)); }
auto atomicMax(auto* most, auto value) { return atomicExch(most, std::max(*most, value)); }

auto atomicCAS(auto* place, auto expected, auto value) {
  return atomicExch(place, *place == expected ? value : *place);
}
