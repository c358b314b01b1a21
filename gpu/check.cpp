#include "gpu/check.hpp"

#include <fmt/format.h>

#include <atomic>

#include "core/error.hpp"

namespace warplife::gpu {
namespace {

std::atomic<cudaError_t> fatal_status = cudaSuccess;

// The errors after which, by CUDA's documentation, every later call in the process fails too.
bool is_sticky(cudaError_t status) {
  switch (status) {
    case cudaErrorECCUncorrectable:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
      return true;
    default:
      return false;
  }
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or a later, innocent call would report it again.
  const std::string message =
      fmt::format("CUDA could not {}: {}", action, cudaGetErrorString(status));
  if (is_sticky(status)) {
    fatal_status = status;
    throw DeviceLost(message);
  }
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
  throw Error(message);
}

cudaError_t sticky_error() { return fatal_status; }

}  // namespace warplife::gpu
