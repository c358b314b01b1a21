// `column-per-thread`: a thread walks down a column.
//
// The work is that of row_per_thread.cu, but the 32 threads of a warp now stand side by side, so
// their loads coalesce: 32 neighbouring bytes are one transaction. What limits it is waiting. A
// thread for each column is too few to keep a GPU busy while their loads travel.
#include "gpu/kernels/walk.cuh"

namespace warplife::gpu {
namespace {

__global__ void walk_column(const Step step) {
  const int x = step.area.left + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (x < step.area.right) walk<true>(step, x, step.area.top, step.area.bottom);
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  launch(walk_column, {grid_for({step.area.size().width, 1}, block), block, stream}, step);
}

}  // namespace

StepKernel column_per_thread_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources_of<walk_column>;
  kernel.blocks = {{{128, 1}}};
  kernel.division.walk = Walk::down_column;
  kernel.rules = RuleSupport::plain;
  kernel.operations_per_cell = 25;
  kernel.cache_operations_per_cell = 0.24;
  return kernel;
}

}  // namespace warplife::gpu
