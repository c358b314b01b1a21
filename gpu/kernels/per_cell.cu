// `per-cell`: one launch, one thread for each cell.
//
// The thread reads its nine cells and looks the result up, as a function given to MATLAB's arrayfun
// would. Neighbouring threads read neighbouring bytes, and the cache serves eight reads of the
// nine, so memory sees each cell about once. What limits it is instructions: finding its place,
// minding the border and nine one-byte loads, all for a single cell.
#include "gpu/kernels/neighbours.cuh"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {
namespace {

__global__ void step_cell(const Step step) {
  const int x = step.area.left + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = step.area.top + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= step.area.right || y >= step.area.bottom) return;
  step.to.row(y)[x] = step.rule.by_neighbourhood[neighbourhood(step.from, x, y)];
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  launch(step_cell, {grid_for(step.area.size(), block), block, stream}, step);
}

}  // namespace

StepKernel per_cell_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources_of<step_cell>;
  kernel.blocks = {{{64, 4}, {256, 1}, {32, 32}, {16, 16}, {8, 8}, {32, 1}, {1, 256}}};
  kernel.rules = RuleSupport::plain;
  kernel.operations_per_cell = 43;
  kernel.cache_operations_per_cell = 0.52;
  return kernel;
}

}  // namespace warplife::gpu
