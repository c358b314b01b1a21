// `sparse`: compute only what changes.
//
// `fused` is as fast as its gates allow, so the way on is to leave cells out. The plane is cut into
// tiles, and only those with life in them exist. A pass takes a tile 12 generations on. If nothing
// within 12 cells of it differs from the pass before, it would come out as it went in, so it
// sleeps. Blocks, blinkers and pulsars all look still when they are seen every twelfth generation.
//
// A warp takes a tile from a queue, and queues the neighbours that its changes can reach for the
// next pass. So the host launches hundreds of passes without knowing what any of them will do.
//
// The price is the halo: a third of the work on a tile is thrown away. With few tiles awake, the
// limit is the delay of one pass. A glider never sleeps, so in the end `hashlife` wins.
#pragma once

#include "gpu/kernels/fused/circuit.cuh"
#include "gpu/kernels/sparse/directory.cuh"
#include "gpu/kernels/sparse/square.cuh"

namespace warplife::gpu::sparse {

__device__ __forceinline__ Group row_of_lane(const Group& own, int lane) {
  Group row;
  for (int j = 0; j < group_words; ++j) row.word[j] = __shfl_sync(all_lanes, own.word[j], lane);
  return row;
}

// The square's border has nothing true beyond it, so errors creep in from there, a cell a
// generation, and use up the halo.
template <typename Circuit>
__device__ __forceinline__ Rows next_generation(const Circuit& circuit, const Rows& cells) {
  const auto digest = [](const Group& row) { return Digest<Circuit>::of(flank(0, row, 0)); };
  Digest<Circuit> digests[lane_rows + 2];
  digests[0] = digest(row_of_lane(cells.row[lane_rows - 1], own_lane() - 1));
  digests[lane_rows + 1] = digest(row_of_lane(cells.row[0], own_lane() + 1));
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) digests[i + 1] = digest(cells.row[i]);

  Rows next;
#pragma unroll
  for (int i = 0; i < lane_rows; i += 2) {
    const GroupPair pair =
        next_pair(circuit, digests[i], digests[i + 1], digests[i + 2], digests[i + 3]);
    next.row[i] = pair.upper;
    next.row[i + 1] = pair.lower;
  }
  return next;
}

// Kills the cells outside these columns, and outside the rows from `top` to before `bottom`.
__device__ __forceinline__ Rows cropped(Rows cells, const Group& columns, int top, int bottom) {
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    const int index = own_lane() * lane_rows + i;
    cells.row[i] = cells.row[i] & columns & (index >= top && index < bottom ? ~0U : 0U);
  }
  return cells;
}

template <typename Circuit>
__device__ __forceinline__ Rows evolved(const PassJob& job, const Span& across, const Span& down,
                                        Rows cells) {
  const Circuit circuit(job.rule);
  const bool meets_dead_edge =
      job.pool.terrain.edges == Edges::dead && (across.at_border() || down.at_border());
  Group on_board = {};
  if (meets_dead_edge) on_board = cell_range(across.board_begin(), across.board_end());
#pragma unroll 1
  for (int generation = 0; generation < job.generations; ++generation) {
    if (meets_dead_edge) cells = cropped(cells, on_board, down.board_begin(), down.board_end());
    cells = next_generation(circuit, cells);
  }
  return cells;
}

// Whether the changes are within a halo of this lane's tile. Each lane gives the columns that
// changed in its rows, and three votes tell all the lanes about all the rows.
__device__ __forceinline__ bool reached_by(const Group& changes, const Span& across,
                                           const Span& down) {
  const Group near_west = cell_range(0, across.begin + halo);
  const Group near_east = cell_range(across.end - halo, group_cells);
  const unsigned west = __ballot_sync(all_lanes, any_cell(changes & near_west));
  const unsigned anywhere = __ballot_sync(all_lanes, any_cell(changes));
  const unsigned east = __ballot_sync(all_lanes, any_cell(changes & near_east));
  const unsigned north = low_bits<uint32_t>((down.begin + halo - 1) / lane_rows + 1);
  const unsigned south = ~low_bits<uint32_t>((down.end - halo) / lane_rows);
  const int column = own_lane() % 3;
  const int band = own_lane() / 3;
  return ((column == 0   ? west
           : column == 1 ? anywhere
                         : east) &
          (band == 0   ? north
           : band == 1 ? all_lanes
                       : south)) != 0;
}

__device__ __forceinline__ void store_tile(Tile& tile, const Rows& cells) {
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    const int y = own_lane() * lane_rows + i - halo;
    if (y >= 0 && y < tile_side) tile.row[y] = cells.row[i];
  }
}

// Passes take turns between two arrays of tiles. A tile falls asleep only once a pass has left it
// unchanged, so it is the same in both, and can be skipped.
template <typename Circuit>
__device__ __forceinline__ void advance_tile(const PassJob& job, Spot spot) {
  const Pool& pool = job.pool;
  const Key key = neighbour_key(pool.terrain, spot);
  const Found found = find(pool, key);
  if (!__any_sync(all_lanes, found.slot != 0)) return;

  const Span across(pool.terrain.across, spot.x);
  const Span down(pool.terrain.down, spot.y);
  Rows before = load_square(pool, across, down, found.slot);
  Rows after = evolved<Circuit>(job, across, down, before);

  const Group columns = cell_range(across.begin, across.end);
  before = cropped(before, columns, down.begin, down.end);
  after = cropped(after, columns, down.begin, down.end);
  Group changes = {};
  Group life = {};
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    changes = changes | (before.row[i] ^ after.row[i]);
    life = life | after.row[i];
  }
  const bool in_use = __any_sync(all_lanes, any_cell(life | changes));

  unsigned slot = found.slot;
  if (own_lane() == middle_lane && in_use && slot == 0) {
    slot = take_slot(pool, found.entry, key);
    if (slot == 0) fail(pool, job.pass);
  }
  slot = __shfl_sync(all_lanes, slot, middle_lane);
  if (slot == 0) return;
  __syncwarp();
  store_tile(pool.next_cells[slot], after);
  if (!in_use) {
    __syncwarp();
    if (own_lane() == middle_lane) return_slot(pool, found.entry, slot);
    return;
  }

  if (job.generations < pass_generations || !reached_by(changes, across, down) || key == 0) return;
  Entry* entry = found.entry != nullptr ? found.entry : find_or_add(pool, key, job.pass);
  if (entry != nullptr) wake(pool, entry, key, job.pass + 1);
}

template <typename Circuit>
__global__ void __launch_bounds__(pass_threads) advance_awake(const PassJob job) {
  const Pool& pool = job.pool;
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const bool preview = job.generations < pass_generations;
  const Key* queue = preview ? pool.known : pool.queue_for(job.pass);

  wait_for_previous_launch();
  const unsigned failed = pool.ledger->failed_pass;
  const unsigned tiles = preview ? pool.ledger->known : pool.ledger->awake[job.pass % 3];
  if (failed != 0 && failed != job.pass) return;
  if (thread == 0) {
    pool.ledger->awake[(job.pass + 2) % 3] = 0;
    atomicAdd(&pool.ledger->tiles_computed, Key{tiles});
  }

  // The host sized the launch some passes ago, so a warp may have several tiles, or none.
  for (unsigned i = thread / warp_lanes; i < tiles; i += gridDim.x * (pass_threads / warp_lanes)) {
    advance_tile<Circuit>(job, spot_of(queue[i]));
    __syncwarp();
  }
}

}  // namespace warplife::gpu::sparse
