// `packed`: one bit for each cell, bitwise adders, and neighbours by warp shuffle.
//
// A byte carries one bit of Life, so packing cuts the traffic to an eighth, and one logic
// instruction then works on 32 cells. A thread owns 128 cells of each of a few rows, and gets the
// cell on either side from the lane that has already loaded it. What limits it is memory again:
// the whole board is read and written for every generation.
//
// fused/layout.cuh says how the bits are ordered, and fused/circuit.cuh how they are added.

#include "gpu/kernels/fused/beyond.cuh"
#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/neighbours.cuh"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {
namespace {

constexpr int rows_per_thread = 4;

// A cell that no lane of the warp holds: the same place in every row.
class LoneCell {
 public:
  __device__ LoneCell(const Board& board, int x, bool wanted)
      : x_(wanted ? across_border(x, board.width, board.edges) : nowhere) {}

  // All ones if it lives.
  __device__ uint32_t load(const Board& board, int y) const {
    if (x_ == nowhere) return 0;
    return -(group_at(board, x_ / group_cells, y).word[x_ % 4] >> (x_ % group_cells / 4) & 1);
  }

 private:
  int x_;
};

template <typename Circuit>
__global__ void step_groups(const Step step) {
  const Board& board = step.from;
  const int lane = static_cast<int>(threadIdx.x) % warp_lanes;
  const int last_column = groups_across(board.width) - 1;
  const int own_column =
      step.area.left / group_cells + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int column = min(own_column, last_column);  // Spare lanes stay, for the shuffles.
  const int top =
      step.area.top + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y) * rows_per_thread;
  const int left = column * group_cells;
  const bool ends_warp = lane == warp_lanes - 1 || column == last_column;
  const LoneCell west_cell(board, left - 1, lane == 0);
  const LoneCell east_cell(board, min(left + group_cells, board.width), ends_warp);
  const Group on_board = cells_on_board(board, column);

  // Every load is under way before the first is needed.
  Group cells[rows_per_thread + 2];
  uint32_t west[rows_per_thread + 2];
  uint32_t east[rows_per_thread + 2];
#pragma unroll
  for (int i = 0; i < rows_per_thread + 2; ++i) {
    const int y = max(across_border(top - 1 + i, board.height, board.edges), 0);
    cells[i] = group_at(board, column, y);
    west[i] = west_cell.load(board, y);
    east[i] = east_cell.load(board, y);
  }

  Digest<Circuit> digests[rows_per_thread + 2];
#pragma unroll
  for (int i = 0; i < rows_per_thread + 2; ++i) {
    // Where the board ends inside the group, the cell beyond the border fills the rest.
    const Group row = select(on_board, cells[i], {{east[i], east[i], east[i], east[i]}});
    const uint32_t from_left = __shfl_up_sync(all_lanes, row.word[3], 1);
    const uint32_t from_right = __shfl_down_sync(all_lanes, row.word[0], 1);
    const bool dead = board.edges == Edges::dead && row_on_board(board, top - 1 + i) == 0;
    digests[i] = Digest<Circuit>::of(
        dead ? Flanked{}
             : flank(lane == 0 ? west[i] : from_left, row, ends_warp ? east[i] : from_right));
  }

  if (own_column * group_cells >= step.area.right) return;
  const Circuit circuit(step.rule);
#pragma unroll
  for (int i = 0; i < rows_per_thread; i += 2) {
    const GroupPair next =
        next_pair(circuit, digests[i], digests[i + 1], digests[i + 2], digests[i + 3]);
    if (top + i < step.area.bottom) group_at(step.to, column, top + i) = next.upper;
    if (top + i + 1 < step.area.bottom) group_at(step.to, column, top + i + 1) = next.lower;
  }
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  const auto [width, height] = step.area.size();
  const Size threads{divide_up(width, group_cells), divide_up(height, rows_per_thread)};
  const bool is_conway = step.rule.by_count == count_bits(conway);
  launch(is_conway ? step_groups<Conway> : step_groups<RowByRow<AnyCounts>>,
         {grid_for(threads, block), block, stream}, step);
}

}  // namespace

StepKernel packed_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources_of<step_groups<Conway>>;
  kernel.blocks = {{{warp_lanes, 4}}};
  kernel.division.cells = {group_cells, rows_per_thread};
  kernel.division.load_cells = group_cells;
  kernel.layout = Layout::groups;
  kernel.bytes_per_cell = 2.0 / 8;
  kernel.operations_per_cell = 27.0 / 32;
  return kernel;
}

}  // namespace warplife::gpu
