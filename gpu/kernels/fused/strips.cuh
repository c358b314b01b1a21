// The kernel for large boards: a warp streams down a strip, through a pipeline of generations.
//
// Memory is read and written once for `depth` generations, and everything between lives in
// registers, with no shared memory and no barrier. What limits it is the circuit's gates.
//
// The price is a halo. The outer two lanes of a warp have nobody beside them, so their cells go
// wrong from the outside in, one a generation, and are not stored. Likewise a strip starts `depth`
// rows early and ends as many late.
#pragma once

#include "gpu/kernels/fused/jobs.hpp"
#include "gpu/kernels/fused/pipeline.cuh"

namespace warplife::gpu {

// One lane's way down its band: where its rows come from and go to.
class Strip {
 public:
  __device__ explicit Strip(const StripJob& job)
      : pitch_(job.from.pitch), height_(job.from.height), torus_(job.from.edges == Edges::torus) {
    const Board& board = job.from;
    const int columns = groups_across(board.width);
    const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int lane = thread % warp_lanes;
    const int place = thread / warp_lanes * strip_lanes + lane;
    const int band = place / (columns + 2);
    column = place % (columns + 2) - 1;
    top = min((job.first_band + min(band, job.bands - 1)) * job.band_rows,
              board.height - job.band_rows);

    const bool is_halo = lane == 0 || lane > strip_lanes || column < 0 || column == columns;
    stores_ = !is_halo && band < job.bands;
    target_ = &group_at(job.to, stores_ ? column : 0, 0);
    if (is_stored(board, column)) {
      source_ = &group_at(board, stored_column(board, column), 0);
      source_pitch_ = pitch_;
    } else {
      source_ = job.seams + (column < 0 ? 0 : 1 + column - board.width / group_cells);
      source_pitch_ = seam_columns * sizeof(Group);
    }
  }

  // Row y, which may be a little below the board, or a little above it if `early`. This is fold()
  // without its division: as unsigned numbers, the smaller of a row and its stand-in is on the
  // board.
  template <bool early>
  __device__ const Group& source(int y, unsigned plane = 0) const {
    const unsigned row = y;
    const unsigned above = torus_ ? row + height_ : ~row;
    const unsigned below = (torus_ ? -height_ : 2 * height_ - 1) + (torus_ ? 1U : ~0U) * row;
    const unsigned folded = early && y < 0 ? above : min(row, below);
    return in_row(source_, plane * height_ + folded, source_pitch_);
  }

  __device__ void store(int y, const GroupPair& rows) const {
    if (!stores_) return;
    in_row(target_, y, pitch_) = rows.upper;
    in_row(target_, y + 1, pitch_) = rows.lower;
  }

  __device__ void store(int y, unsigned plane, const Group& cells) const {
    if (stores_) in_row(target_, plane * height_ + y, pitch_) = cells;
  }

  int column;
  int top;

 private:
  // With 32-bit factors this is one multiply-add, on a unit that the circuit leaves idle.
  __device__ static Group& in_row(Group* start, unsigned y, unsigned pitch) {
    return *reinterpret_cast<Group*>(reinterpret_cast<uint8_t*>(start) + uint64_t{y} * pitch);
  }

  Group* source_;
  Group* target_;
  unsigned source_pitch_;
  unsigned pitch_;
  unsigned height_;
  bool torus_;
  bool stores_;
};

// Whether any cell that a lane loads is beyond the border.
__device__ inline bool meets_border(const StripJob& job, const Strip& strip, int depth) {
  return strip.column < 0 || strip.column >= job.from.width / group_cells || strip.top < depth ||
         strip.top + job.band_rows + depth > job.from.height;
}

template <typename Rows, bool early>
__device__ __forceinline__ Rows load_turn(const Strip& strip, int y) {
  Rows rows;
  for (GroupPair& pair : rows.pair) {
    pair = {strip.source<early>(y), strip.source<early>(y + 1)};
    y += 2;
  }
  return rows;
}

template <typename Circuit, int depth, bool dead_edges>
__device__ __forceinline__ void stream_strip(const StripJob& job, const Strip& strip) {
  using Stages = Pipeline<Circuit, depth, dead_edges>;
  using Rows = typename Stages::Rows;
  constexpr int turn = Stages::rows_per_turn;
  Stages pipeline(job.from, job.rule, strip.column);

  // Rows are loaded a turn before they are fed, so the circuit runs while they travel.
  int y = strip.top - depth;
  Rows arriving = load_turn<Rows, true>(strip, y);

#pragma unroll
  for (int pairs_fed = 0; pairs_fed < depth; pairs_fed += Stages::pairs, y += turn) {
    forget_origin(y);
    const Rows rows = arriving;
    arriving = load_turn<Rows, true>(strip, y + turn);
    pipeline.feed(rows, y, pairs_fed);
  }

#pragma unroll 1
  for (int done = 0; done < job.band_rows; done += turn, y += turn) {
    Rows rows = arriving;
    arriving = load_turn<Rows, false>(strip, y + turn);
    // Short of registers, the compiler delays those loads until late in the turn. By then this has
    // brought their rows as far as the cache.
    for (int i = 0; i < turn; ++i) prefetch(&strip.source<false>(y + 2 * turn + i));
    rows = pipeline.feed(rows, y);
    for (int i = 0; i < Stages::pairs; ++i) strip.store(y - depth + 2 * i, rows.pair[i]);
  }
}

template <typename Circuit, int depth>
__global__ void __launch_bounds__(strip_threads, strip_blocks_per_multiprocessor)
    advance_strips(const StripJob job) {
  const Strip strip(job);
  const bool at_border = meets_border(job, strip, depth);
  wait_for_previous_launch();
  // Dead edges cost a gate more for each word, which only the warps that touch them pay.
  if (job.from.edges == Edges::dead && __any_sync(all_lanes, at_border)) {
    stream_strip<Circuit, depth, true>(job, strip);
  } else {
    stream_strip<Circuit, depth, false>(job, strip);
  }
}

}  // namespace warplife::gpu
