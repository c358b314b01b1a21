// A block's threads as fibers.
#include <cuda_runtime.h>

#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "watch.hpp"

namespace {

using boost::context::fiber;

constexpr int warp_size = 32;

// Opens each time that all its parties have arrived.
struct Gate {
  int waiting = 0;
  int openings = 0;
};

struct Warp {
  Gate gate;
  // A lane can be one exchange ahead of the slowest, so two sets of values take turns.
  std::array<std::array<uint64_t, warp_size>, 2> values{};
};

struct Block {
  std::vector<uint4> memory;
  std::vector<Warp> warps;
  Gate barrier;
  int threads = 0;
  int running = 0;  // Which thread.
  bool progressed = false;
  fiber* scheduler = nullptr;
} block;

const shim::Watch* watch = nullptr;

void pass(Gate& gate, int parties) {
  const int openings = gate.openings;
  block.progressed = true;
  if (++gate.waiting == parties) gate = {0, openings + 1};
  while (gate.openings == openings) {
    fiber* scheduler = block.scheduler;
    *scheduler = std::move(*scheduler).resume();
    block.scheduler = scheduler;
  }
}

void run_block(const std::function<void()>& thread) {
  static boost::context::pooled_fixedsize_stack stacks(size_t{64} << 10);
  std::vector<fiber> fibers(block.threads);
  for (int alive = block.threads, round = 0; alive > 0; ++round) {
    block.progressed = false;
    for (int i = 0; i < block.threads; ++i) {
      if (round == 0) {
        fibers[i] = fiber(std::allocator_arg, stacks, [&](fiber&& scheduler) {
          block.scheduler = &scheduler;
          thread();
          block.progressed = true;
          --alive;
          return std::move(scheduler);
        });
      }
      if (!fibers[i]) continue;
      block.running = i;
      threadIdx = {i % blockDim.x, i / blockDim.x};
      if (watch != nullptr) watch->before_turn(i);
      fibers[i] = std::move(fibers[i]).resume();
      if (watch != nullptr) watch->after_turn(i);
    }
    if (!block.progressed) {
      std::fputs("Deadlock: some threads never reach a barrier or a shuffle\n", stderr);
      std::abort();
    }
  }
}

}  // namespace

cudaError_t shim::run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread) {
  // All of a grid's state is global, and a snapshot is read on another thread.
  static std::mutex one_grid;
  const std::scoped_lock lock(one_grid);
  if (injected_error != cudaSuccess) return injected_error;
  const dim3 grid = config.gridDim;
  gridDim = grid;
  blockDim = config.blockDim;
  block.threads = static_cast<int>(blockDim.x * blockDim.y);
  if (grid.x == 0 || grid.y == 0 || grid.y > 65535 || block.threads == 0 || block.threads > 1024 ||
      config.dynamicSmemBytes > size_t{48} << 10) {
    return cudaErrorInvalidConfiguration;
  }
  if (watch != nullptr) watch->on_launch(config);
  block.warps.assign((block.threads + warp_size - 1) / warp_size, {});
  for (blockIdx.y = 0; blockIdx.y < grid.y; ++blockIdx.y) {
    for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x) {
      block.memory.assign(config.dynamicSmemBytes / sizeof(uint4), {~0U, ~0U, ~0U, ~0U});
      run_block(thread);
    }
  }
  return cudaSuccess;
}

shim::Watch::Watch() { watch = this; }
shim::Watch::~Watch() { watch = nullptr; }

uint4* shim::block_memory() { return block.memory.data(); }

int shim::lane() { return block.running % warp_size; }

const uint64_t* shim::exchange(uint64_t value) {
  Warp& warp = block.warps[block.running / warp_size];
  std::array<uint64_t, warp_size>& values = warp.values[warp.gate.openings % 2];
  values[lane()] = value;
  pass(warp.gate, warp_size);
  return values.data();
}

void __syncthreads() { pass(block.barrier, block.threads); }
