// `row-per-thread`: a thread walks along a row, as a CPU's loop would.
//
// On a GPU that is the wrong way round. The 32 threads of a warp load together, and here their
// bytes are a whole row apart, so every load touches 32 cache lines to use one byte of each. What
// limits it is those transactions, and having only a thread for each row to hide their delay.
// column_per_thread.cu does the same work the other way round.
#include "gpu/kernels/walk.cuh"

namespace warplife::gpu {
namespace {

__global__ void walk_row(const Step step) {
  const int y = step.area.top + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (y < step.area.bottom) walk<false>(step, y, step.area.left, step.area.right);
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  launch(walk_row, {grid_for({step.area.size().height, 1}, block), block, stream}, step);
}

}  // namespace

StepKernel row_per_thread_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources_of<walk_row>;
  kernel.blocks = {{{128, 1}}};
  kernel.division.walk = Walk::along_row;
  kernel.rules = RuleSupport::plain;
  kernel.operations_per_cell = 23;
  kernel.cache_operations_per_cell = 4.75;  // Every lane of every access takes a turn of its own.
  return kernel;
}

}  // namespace warplife::gpu
