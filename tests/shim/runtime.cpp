// CUDA's host calls, for a small GPU that finishes everything at once and has no NVRTC.
#include <cuda_runtime.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "core/base/error.hpp"
#include "gpu/nvrtc.hpp"

struct ShimEvent {
  std::chrono::steady_clock::time_point time;
};

constexpr size_t device_bytes = size_t{1} << 30;

struct Allocations {
  std::mutex mutex;
  std::map<void*, size_t> sizes;
};
static auto& allocations = *new Allocations;  // Never destroyed: threads may outlive main.

const char* cudaGetErrorString(cudaError_t /*error*/) { return "an error in the shim"; }
cudaError_t cudaGetLastError() { return cudaSuccess; }

cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  *properties = {"CPU shim", 7, 5, 2, 1024, device_bytes};
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  const std::scoped_lock lock(allocations.mutex);
  *free = *total = device_bytes;
  for (const auto& [memory, bytes] : allocations.sizes) *free -= std::min(*free, bytes);
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  if (shim::injected_error != cudaSuccess) return shim::injected_error;
  *memory = std::malloc(bytes);
  std::memset(*memory, 0xA5, bytes);  // New device memory is not zero.
  const std::scoped_lock lock(allocations.mutex);
  allocations.sizes[*memory] = bytes;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(allocations.mutex);
  allocations.sizes.erase(memory);
  std::free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, int /*kind*/, cudaStream_t) {
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t) {
  std::memset(memory, value, bytes);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* lowest, int* highest) {
  *lowest = *highest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned, int) {
  *stream = nullptr;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t) {
  return shim::error_is_sticky ? shim::injected_error : cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new ShimEvent;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  event->time = std::chrono::steady_clock::now();
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  *milliseconds = std::chrono::duration<float, std::milli>(end->time - start->time).count();
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

void surf2Dwrite(uint32_t, cudaSurfaceObject_t, int, int, int) { std::abort(); }

namespace warplife::gpu {

std::optional<std::string> nvrtc_unavailable() { return "the shim has no NVRTC"; }

Compilation compile_names(const SourceFile&, const std::vector<std::string>&, int) {
  throw Error(*nvrtc_unavailable());
}

std::shared_ptr<const Kernel> load_kernel(const KernelBinary&) {
  throw Error(*nvrtc_unavailable());
}

ProfilerRange::ProfilerRange(const char* /*name*/) {}
ProfilerRange::~ProfilerRange() = default;

}  // namespace warplife::gpu
