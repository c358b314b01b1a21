// `shift`: whole-array operations, a launch for each, as an array library would run Life.
//
// Shift the board eight ways, add the copies up, apply the rule: the algorithm of `cpu-array`.
// Every operation is a kernel that reads whole arrays and writes a whole temporary. What limits it
// is 16 launches on a small board, and on a large one 40 bytes of traffic for each cell.
#include "gpu/kernels/neighbours.cuh"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {
namespace {

// Calls visit(x, y) for this thread's cell, if it has one.
template <typename Visit>
__device__ void with_own_cell(Area area, Visit visit) {
  const int x = area.left + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = area.top + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x < area.right && y < area.bottom) visit(x, y);
}

// Circular on a torus, zero-padded on dead edges, and with a repeated index on clamped ones.
__global__ void shift(Area area, Board from, int dx, int dy, Board to) {
  with_own_cell(area, [&](int x, int y) { to.row(y)[x] = cell_at(from, x + dx, y + dy); });
}

__global__ void add(Area area, Board term, Board sum) {
  with_own_cell(area, [&](int x, int y) { sum.row(y)[x] += term.row(y)[x]; });
}

__global__ void apply_rule(const Step step, Board sum) {
  with_own_cell(step.area, [&](int x, int y) {
    step.to.row(y)[x] = step.rule.by_count >> (9 * step.from.row(y)[x] + sum.row(y)[x]) & 1;
  });
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  const Launch shape{grid_for(step.area.size(), block), block, stream};
  const Board& shifted = step.to;  // Free until the rule writes it.
  Board sum = step.from;
  sum.data = step.scratch;

  constexpr Point other_neighbours[] = {{0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
  launch(shift, shape, step.area, step.from, -1, -1, sum);
  for (const Point by : other_neighbours) {
    launch(shift, shape, step.area, step.from, by.x, by.y, shifted);
    launch(add, shape, step.area, shifted, sum);
  }
  launch(apply_rule, shape, step, sum);
}

}  // namespace

StepKernel shift_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources_of<shift>;
  kernel.blocks = {{{128, 2}}};
  kernel.scratch_boards = 1;
  kernel.launches = 8 + 7 + 1;
  kernel.bytes_per_cell = 8 * 2 + 7 * 3 + 3;
  kernel.operations_per_cell = 16 * 24;
  kernel.cache_operations_per_cell = 2.5;
  return kernel;
}

}  // namespace warplife::gpu
