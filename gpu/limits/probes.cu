#include "gpu/limits/probes.hpp"

#include "gpu/kernels/intrinsics.cuh"
#include "gpu/launch.hpp"

namespace warplife::gpu {
namespace {

constexpr int chains = 8;  // Gates that do not wait for one another.
constexpr int rounds = 4096;

__global__ void run_gates(uint32_t* sink) {
  uint32_t words[chains];
  for (int i = 0; i < chains; ++i) words[i] = sink[i] + threadIdx.x;
#pragma unroll 32
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < chains; ++i) {
      words[i] = lop3<0x1E>(words[i], words[(i + 3) % chains], words[(i + 4) % chains]);
    }
  }
  uint32_t sum = 0;
  for (const uint32_t word : words) sum += word;
  if (sum == sink[chains]) sink[chains + 1] = sum;  // Or the compiler would drop it all.
}

__global__ void do_nothing() {}

}  // namespace

double queue_logic_probe(int multiprocessors, uint32_t* sink, cudaStream_t stream) {
  const Launch shape{dim3(24 * multiprocessors), dim3(256), stream};
  launch(run_gates, shape, sink);
  return static_cast<double>(shape.grid.x) * shape.block.x * chains * rounds;
}

void queue_empty_probe(cudaStream_t stream) { launch(do_nothing, {dim3(1), dim3(1), stream}); }

bool has_code_for_device() {
  cudaFuncAttributes attributes{};
  const cudaError_t status = cudaFuncGetAttributes(&attributes, do_nothing);
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction ||
      status == cudaErrorUnsupportedPtxVersion) {
    return false;
  }
  check(status, "load its kernels");
  return true;
}

}  // namespace warplife::gpu
