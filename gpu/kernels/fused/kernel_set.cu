// The kernels that are built into the program.
#include "gpu/kernels/fused/kernel_set.hpp"

#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/fused/strips.cuh"
#include "gpu/kernels/fused/tiles.cuh"

namespace warplife::gpu {
namespace {

template <typename Circuit, int depth>
KernelSet kernels_of(double gates) {
  return {
      gates, depth, [] { return builtin_kernel(advance_strips<Circuit, depth>); },
      [](int rows) {
        return builtin_kernel(rows == 2 ? advance_tiles<Circuit, 2> : advance_tiles<Circuit, 4>);
      }};
}

__global__ void assemble_seam_groups(const Board board, Group* seams) {
  const int y[] = {static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)};
  const int seam = static_cast<int>(blockIdx.y);
  if (y[0] >= board.height) return;
  Group cells[1];
  assemble_rows(board, seam == 0 ? -1 : board.width / group_cells + seam - 1, y, cells);
  seams[int64_t{y[0]} * seam_columns + seam] = cells[0];
}

}  // namespace

KernelSet conway_kernels() { return kernels_of<Conway, 8>(7.5); }
KernelSet any_counts_kernels() { return kernels_of<RowByRow<AnyCounts>, 4>(27); }
KernelSet any_table_kernels() { return kernels_of<RowByRow<AnyTable>, 1>(700); }

void assemble_seams(const Board& board, Group* seams, cudaStream_t stream) {
  const dim3 block(128);
  launch(assemble_seam_groups, {grid_for({board.height, seam_columns}, block), block, stream},
         board, seams);
}

}  // namespace warplife::gpu
