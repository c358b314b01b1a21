// The kernel for small boards: a block keeps a tile in its registers for up to 64 generations.
//
// On a small board a strip would spend its time filling the pipeline, and a launch would take
// longer than the work it starts. So each thread loads a few rows of one group, and then only
// trades borders: left and right by shuffle, up and down through shared memory. What limits it is
// the halo, which grows with the generations in a launch, and the wait at each generation's
// barrier.
#pragma once

#include "gpu/kernels/fused/beyond.cuh"
#include "gpu/kernels/fused/circuit.cuh"
#include "gpu/kernels/fused/jobs.hpp"

namespace warplife::gpu {

// Rows of a column of groups, on the board or beyond it. Rows are the inner loop, so that their
// loads are in flight together.
template <int rows>
__device__ __forceinline__ void load_rows(const Board& board, int column, int top,
                                          Group (&cells)[rows]) {
  int y[rows];
  for (int i = 0; i < rows; ++i) y[i] = fold(top + i, board.height, board.edges).index;
  if (is_stored(board, column)) {
    for (int i = 0; i < rows; ++i) cells[i] = group_at(board, stored_column(board, column), y[i]);
  } else {
    assemble_rows(board, column, y, cells);
  }
}

// Runs the launch's generations on a thread's rows, the first of which is row `top`.
template <typename Circuit, bool dead_edges, int rows>
__device__ __forceinline__ void evolve_rows(const TileJob& job, int top, const Group& on_board,
                                            Group (&cells)[rows]) {
  const Circuit circuit(job.rule);
  const auto digest = [&](Group row) {
    return Digest<Circuit>::of(flank_by_shuffle(row, job.lanes));
  };
  const int thread = static_cast<int>(threadIdx.x);
  const int threads = static_cast<int>(blockDim.x);
  // The tile's top and bottom threads have nobody there; their rows are halo, so any cells will do.
  const int thread_above = max(thread - job.lanes, 0);
  const int thread_below = min(thread + job.lanes, threads - 1);

  for (int generation = 0; generation < job.generations; ++generation) {
    if (dead_edges) {
      for (int i = 0; i < rows; ++i) {
        cells[i] = cells[i] & on_board & row_on_board(job.from, top + i);
      }
    }
    Group* first_rows = reinterpret_cast<Group*>(shared_memory()) + generation % 2 * 2 * threads;
    Group* last_rows = first_rows + threads;
    first_rows[thread] = cells[0];
    last_rows[thread] = cells[rows - 1];

    Digest<Circuit> digests[rows + 2];
#pragma unroll
    for (int i = 0; i < rows; ++i) digests[i + 1] = digest(cells[i]);
    __syncthreads();
    digests[0] = digest(last_rows[thread_above]);
    digests[rows + 1] = digest(first_rows[thread_below]);
#pragma unroll
    for (int i = 0; i < rows; i += 2) {
      const GroupPair next =
          next_pair(circuit, digests[i], digests[i + 1], digests[i + 2], digests[i + 3]);
      cells[i] = next.upper;
      cells[i + 1] = next.lower;
    }
  }
}

template <typename Circuit, int rows>
__global__ void __launch_bounds__(max_tile_threads, 1) advance_tiles(const TileJob job) {
  const Board& board = job.from;
  const int thread = static_cast<int>(threadIdx.x);
  const int tile = job.first_tile + static_cast<int>(blockIdx.x);
  const int kept_rows = static_cast<int>(blockDim.x) / job.lanes * rows - 2 * job.generations;
  const int first_row = tile / job.tiles_across * kept_rows;
  const int first_column = tile % job.tiles_across * (job.lanes - 1);
  const int top = first_row - job.generations + thread / job.lanes * rows;
  const int column = first_column + thread % job.lanes;
  const bool is_halo = thread % job.lanes == job.lanes - 1;

  wait_for_previous_launch();
  Group cells[rows];
  load_rows(board, column, top, cells);
  Group on_board = cells_on_board(board, column);
  if (is_halo) {
    const Group first_half = cell_range(0, group_cells / 2);
    Group left[rows];
    load_rows(board, first_column - 1, top, left);
    for (int i = 0; i < rows; ++i) cells[i] = select(first_half, cells[i], left[i]);
    on_board = select(first_half, on_board, cells_on_board(board, first_column - 1));
  }

  if (board.edges == Edges::dead) {
    evolve_rows<Circuit, true>(job, top, on_board, cells);
  } else {
    evolve_rows<Circuit, false>(job, top, on_board, cells);
  }

  if (is_halo || column >= groups_across(board.width)) return;
  const int end_row = min(first_row + kept_rows, board.height);
  for (int i = 0; i < rows; ++i) {
    if (top + i >= first_row && top + i < end_row) group_at(job.to, column, top + i) = cells[i];
  }
}

}  // namespace warplife::gpu
