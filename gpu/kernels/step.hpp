// What the engines that do one generation at a time have in common. Each is a kernel and a
// description of it; step_engine.cpp owns the memory and runs the loop.
#pragma once

#include <array>

#include "core/life/rule_support.hpp"
#include "gpu/kernels/board.hpp"
#include "gpu/launch.hpp"

namespace warplife::gpu {

// DeviceRule::by_count.
constexpr uint32_t count_bits(LifeLike rule) { return rule.birth | uint32_t{rule.survival} << 9; }

// A part of the board, normally all of it. `left` is a multiple of group_cells.
struct Area {
  int left;
  int top;
  int right;  // One past the last column.
  int bottom;

  constexpr Size size() const { return {right - left, bottom - top}; }
};

// One generation of an area, unless the kernel does more.
struct Step {
  Board from;
  Board to;
  Area area;
  DeviceRule rule;
  uint8_t* scratch;  // StepKernel::scratch_boards more boards' worth of memory.
  int generations;   // StepKernel::generations, or 1.
};

enum class Walk { none, along_row, down_column };

// How a kernel divides an area among its threads, for the work map.
struct Division {
  Size cells = {1, 1};  // Of a thread, unless it walks from one side of the area to the other.
  Walk walk = Walk::none;
  int load_cells = 1;  // In one of a thread's loads.
  Size halo = {1, 1};  // The cells that a block reads beyond its own, on each side.
  Size halo_threads;   // As LaunchShape::halo.
  bool loads_assumed = false;
};

struct StepKernel {
  void (*run)(const Step&, dim3 block, cudaStream_t);  // Queues the step's launches.
  KernelResources (*resources)(dim3 block);
  std::array<BlockShape, 8> blocks;  // The default, and any others that a user may pick.
  Division division;
  Layout layout = Layout::bytes;
  RuleSupport rules = RuleSupport::life_like;
  int scratch_boards = 0;
  int generations = 1;  // In a full step. Only a user's kernel does more than one.

  // The model of one step, as Nsight Compute counts it. An instruction for another unit than the
  // logic's still takes half as long to issue, so `operations` is the larger of the two demands.
  int launches = 1;
  double bytes_per_cell = 2;
  double operations_per_cell = 0;
  double cache_operations_per_cell = 0;
};

// StepKernel::resources for a kernel with no dynamic shared memory.
template <auto kernel>
KernelResources resources_of(dim3 block) {
  return kernel_resources(kernel, {{}, block});
}

}  // namespace warplife::gpu
