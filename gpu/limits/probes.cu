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

constexpr int cache_rounds = 64;

// __ldcg passes the L1 cache by, which would otherwise hold a multiprocessor's whole share.
__global__ void copy_again_and_again(const uint4* from, uint4* to, unsigned count) {
  for (int round = 0; round < cache_rounds; ++round) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count;
         i += gridDim.x * blockDim.x) {
      to[i] = __ldcg(&from[i]);
    }
  }
}

__global__ void let_cycles_pass(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

__global__ void do_nothing() { wait_for_previous_launch(); }

}  // namespace

double queue_logic_probe(int multiprocessors, uint32_t* sink, cudaStream_t stream) {
  const Launch shape{dim3(24 * multiprocessors), dim3(256), stream};
  launch(run_gates, shape, sink);
  return static_cast<double>(shape.grid.x) * shape.block.x * chains * rounds;
}

double queue_cache_probe(int multiprocessors, uint8_t* memory, uint64_t bytes,
                         cudaStream_t stream) {
  const auto count = static_cast<unsigned>(bytes / 2 / sizeof(uint4));
  auto* from = reinterpret_cast<uint4*>(memory);
  launch(copy_again_and_again, {dim3(8 * multiprocessors), dim3(256), stream}, from, from + count,
         count);
  return 2.0 * count * sizeof(uint4) * cache_rounds;
}

void queue_hold(cudaStream_t stream) {
  launch(let_cycles_pass, {dim3(1), dim3(1), stream}, 1'000'000LL);
}

void queue_empty_probe(cudaStream_t stream, bool early) {
  launch(do_nothing, {dim3(1), dim3(1), stream, 0, early});
}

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
