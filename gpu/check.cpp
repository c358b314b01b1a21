#include "gpu/check.hpp"

#include <fmt/format.h>

#include <atomic>

#include "core/base/error.hpp"

namespace warplife::gpu {
namespace {

std::atomic<cudaError_t> fatal_status = cudaSuccess;

// Asks the GPU for the least possible work. The other streams are non-blocking, so this does not
// wait for theirs.
cudaError_t probe_context() {
  cudaEvent_t event = nullptr;
  cudaError_t status = cudaEventCreate(&event);
  if (status != cudaSuccess) return status;
  status = cudaEventRecord(event, nullptr);
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
  cudaEventDestroy(event);
  return status;
}

// No list of codes can tell: each CUDA adds some, and "unknown error" is fatal after a suspend.
bool context_is_lost() {
  const cudaError_t status = probe_context();
  // On a full card even the context cannot be made, until another program ends.
  return status != cudaSuccess && status != cudaErrorMemoryAllocation;
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  const bool lost = context_is_lost();
  cudaGetLastError();  // Or a later, innocent call would report it again.
  const std::string message =
      fmt::format("CUDA could not {}: {}", action, cudaGetErrorString(status));
  if (lost) {
    fatal_status = status;
    throw DeviceLost(message);
  }
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
  throw Error(message);
}

cudaError_t sticky_error() { return fatal_status; }

}  // namespace warplife::gpu
