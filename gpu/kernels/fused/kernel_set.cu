// The kernels that are built into the program.
#include "gpu/kernels/fused/kernel_set.hpp"

#include <type_traits>

#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/fused/strips.cuh"
#include "gpu/kernels/fused/tiles.cuh"

namespace warplife::gpu {
namespace {

template <typename Circuit, int depth, int... rows>
KernelSet kernels_of(double gates) {
  const auto strips = [](bool dead_edges) {
    return builtin_kernel(dead_edges ? advance_strips<Circuit, depth, true>
                                     : advance_strips<Circuit, depth, false>);
  };
  const auto tiles = [](int wanted, bool dead_edges) {
    void (*kernel)(TileJob) = nullptr;
    ((kernel = rows != wanted ? kernel
               : dead_edges   ? advance_tiles<Circuit, rows, true>
                              : advance_tiles<Circuit, rows, false>),
     ...);
    return builtin_kernel(kernel);
  };
  return {gates,
          depth,
          {row_choices<rows...>, std::is_same_v<typename Circuit::Row, RowSum>},
          strips,
          tiles};
}

__global__ void assemble_seam_groups(const Board board, Group* seams) {
  const int y[] = {static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)};
  const int seam = static_cast<int>(blockIdx.y);
  if (y[0] >= board.height) return;
  Group cells[1];
  const int column = seam == 0 ? -1 : board.width / group_cells + seam - 1;
  assemble_rows(board, column, column, y, cells);
  seams[int64_t{y[0]} * seam_columns + seam] = cells[0];
}

}  // namespace

KernelSet conway_kernels() {
  return kernels_of<Conway, conway_depth, 2, 4, 6, 8, 10, 14, 18, 22>(7.5);
}
KernelSet any_counts_kernels() { return kernels_of<RowByRow<AnyCounts>, 4, 2, 6>(27); }
KernelSet any_table_kernels() { return kernels_of<RowByRow<AnyTable>, 1, 2, 6>(700); }

void assemble_seams(const Board& board, Group* seams, cudaStream_t stream) {
  const dim3 block(128);
  launch(assemble_seam_groups, {grid_for({board.height, seam_columns}, block), block, stream},
         board, seams);
}

}  // namespace warplife::gpu
