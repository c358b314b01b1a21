// The kernel for small boards: a block keeps a tile in its registers for up to 64 generations.
//
// On a small board a strip would spend its time filling the pipeline, and a launch would take
// longer than the work it starts. So each thread loads from 2 to 22 rows of one group, and then
// only trades borders: left and right by shuffle, up and down through shared memory. What limits it
// is the halo, which grows with the generations in a launch, and loading and storing the tile.
#pragma once

#include "gpu/kernels/fused/beyond.cuh"
#include "gpu/kernels/fused/circuit.cuh"
#include "gpu/kernels/fused/jobs.hpp"

namespace warplife::gpu {

// The first half of one group, and the second half of another.
__device__ inline Group spliced(const Group& first, const Group& second) {
  return select(cell_range(0, group_cells / 2), first, second);
}

// The first half of one column of groups and the second half of another, which for most lanes is
// the same. Rows are the inner loop, so that their loads are in flight together.
template <int rows>
__device__ __forceinline__ void load_rows(const Board& board, int first_half, int second_half,
                                          const int (&y)[rows], Group (&cells)[rows]) {
  if (!is_stored(board, first_half) || !is_stored(board, second_half)) {
    return assemble_rows(board, first_half, second_half, y, cells);
  }
  const int first = stored_column(board, first_half);
  const int second = stored_column(board, second_half);
  for (int i = 0; i < rows; ++i) cells[i] = group_at(board, first, y[i]);
  if (second_half == first_half) return;
  for (int i = 0; i < rows; ++i) cells[i] = spliced(cells[i], group_at(board, second, y[i]));
}

// A row in shared memory, for the thread above or below. Its cells, to be digested again there.
template <typename Circuit, typename Row = typename Circuit::Row>
struct LentRow {
  Group* groups;

  __device__ void lend(const Group& cells, const Digest<Circuit>& /*digest*/) const {
    groups[threadIdx.x] = cells;
  }
  __device__ Digest<Circuit> borrow(int thread, Beside beside) const {
    return Digest<Circuit>::of(flank_by_shuffle(Group(groups[thread]), beside));
  }
};

// A rule that only counts needs only its sums, which saves the borrower ten gates and a wait.
template <typename Circuit>
struct LentRow<Circuit, RowSum> {
  Group* groups;

  __device__ void lend(const Group& /*cells*/, const Digest<Circuit>& digest) const {
    const RowSum* sum = digest.word;
    groups[threadIdx.x] = {{sum[0].ones, sum[1].ones, sum[2].ones, sum[3].ones}};
    groups[blockDim.x + threadIdx.x] = {{sum[0].twos, sum[1].twos, sum[2].twos, sum[3].twos}};
  }
  __device__ Digest<Circuit> borrow(int thread, Beside /*beside*/) const {
    const Group ones = groups[thread];
    const Group twos = groups[blockDim.x + thread];
    Digest<Circuit> digest;
    for (int j = 0; j < group_words; ++j) digest.word[j] = RowSum{0, ones.word[j], twos.word[j]};
    return digest;
  }
};

// Runs the launch's generations on a thread's rows, the first of which is row `top`.
template <typename Circuit, bool dead_edges, int rows>
__device__ __forceinline__ void evolve_rows(const TileJob& job, int top, const Group& on_board,
                                            Group (&cells)[rows]) {
  const Circuit circuit(job.rule);
  const Beside beside = Beside::in_ring(job.lanes);
  const int thread = static_cast<int>(threadIdx.x);
  const int threads = static_cast<int>(blockDim.x);
  // The tile's top and bottom threads have nobody there; their rows are halo, so any cells will do.
  const int thread_above = max(thread - job.lanes, 0);
  const int thread_below = min(thread + job.lanes, threads - 1);

  int set = 0;
#pragma unroll 1
  for (int generation = 0; generation < job.generations; ++generation) {
    Group* groups = reinterpret_cast<Group*>(shared_memory()) + set;
    set = lent_groups * threads - set;
    const LentRow<Circuit> first_rows{groups};
    const LentRow<Circuit> last_rows{groups + lent_groups / 2 * threads};

    Digest<Circuit> digests[rows + 2];
    const auto digest_row = [&](int i) {
      if (dead_edges) cells[i] = cells[i] & on_board & row_on_board(job.from, top + i);
      digests[i + 1] = Digest<Circuit>::of(flank_by_shuffle(cells[i], beside));
    };
    const auto advance_pair = [&](int i) {
      const GroupPair next =
          next_pair(circuit, digests[i], digests[i + 1], digests[i + 2], digests[i + 3]);
      cells[i] = next.upper;
      cells[i + 1] = next.lower;
    };

    digest_row(0);
    digest_row(rows - 1);
    first_rows.lend(cells[0], digests[1]);
    last_rows.lend(cells[rows - 1], digests[rows]);
    // The inner rows need nothing from other threads, so they fill the time that those take.
#pragma unroll
    for (int i = 1; i < rows - 1; ++i) digest_row(i);
#pragma unroll
    for (int i = 2; i < rows - 2; i += 2) advance_pair(i);
    __syncthreads();
    digests[0] = last_rows.borrow(thread_above, beside);
    digests[rows + 1] = first_rows.borrow(thread_below, beside);
    advance_pair(0);
    if constexpr (rows > 2) advance_pair(rows - 2);
  }
}

template <typename Circuit, int rows, bool dead_edges>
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
  const int second_half = is_halo ? first_column - 1 : column;
  int y[rows];
  Folded place = fold(top, board.height, board.edges);
  for (int i = 0; i < rows; ++i, place = after(place, board.height, board.edges))
    y[i] = place.index;

  wait_for_previous_launch();
  Group cells[rows];
  load_rows(board, column, second_half, y, cells);
  const Group on_board = spliced(cells_on_board(board, column), cells_on_board(board, second_half));
  evolve_rows<Circuit, dead_edges>(job, top, on_board, cells);

  if (is_halo || column >= groups_across(board.width)) return;
  const int end_row = min(first_row + kept_rows, board.height);
  for (int i = 0; i < rows; ++i) {
    if (top + i >= first_row && top + i < end_row) group_at(job.to, column, top + i) = cells[i];
  }
}

}  // namespace warplife::gpu
