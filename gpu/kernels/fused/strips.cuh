// The kernel for large boards: a warp streams down a strip, through a pipeline of generations.
//
// Memory is read and written once for `depth` generations, and everything between lives in
// registers, with no shared memory and no barrier. What limits it is the circuit's gates.
//
// The price is a halo. The outer two lanes of a warp have nobody beside them, so their cells go
// wrong from the outside in, one a generation, and are not stored. Likewise a strip starts `depth`
// rows early and ends as many late.
//
// Under Life, a lane beyond a dead edge loads no cells and is its own neighbour, so it stays empty
// at no cost. Masks are left for the first and last rows, and for a border that falls inside a
// lane.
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

  // From now on every row is this one.
  __device__ void repeat_row(Group* row) {
    source_ = row;
    source_pitch_ = 0;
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

template <typename Rows, bool early>
__device__ __forceinline__ Rows load_turn(const Strip& strip, int y) {
  Rows rows;
  for (GroupPair& pair : rows.pair) {
    pair = {strip.source<early>(y), strip.source<early>(y + 1)};
    y += 2;
  }
  return rows;
}

// A strip on its way through the pipeline. Rows are loaded a turn before they are fed, so the
// circuit runs while they travel.
template <typename Circuit, int depth, typename Lanes = Beside>
class Flow {
 public:
  using Stages = Pipeline<Circuit, depth, Lanes>;
  using Rows = typename Stages::Rows;
  static constexpr int turn = Stages::rows_per_turn;

  __device__ Flow(const Strip& strip, DeviceRule rule, Lanes beside)
      : strip_(strip),
        pipeline_(rule, beside),
        y_(strip.top - depth),
        arriving_(load_turn<Rows, true>(strip, y_)) {}

  // Unrolled, so that it can skip the stages that have nothing to do yet.
  template <typename Mask>
  __device__ __forceinline__ void fill(const Mask& mask) {
#pragma unroll
    for (int pairs_fed = 0; pairs_fed < depth; pairs_fed += Stages::pairs, y_ += turn) {
      forget_origin(y_);
      const Rows rows = arriving_;
      arriving_ = load_turn<Rows, true>(strip_, y_ + turn);
      pipeline_.feed(rows, y_, mask, pairs_fed);
    }
  }

  // If it is `filling`, the first 2 * depth rows give nothing to store.
  template <bool filling = false, typename Mask>
  __device__ __forceinline__ void feed_rows(int count, const Mask& mask) {
#pragma unroll 1
    for (int done = 0; done < count; done += turn, y_ += turn) {
      Rows rows = arriving_;
      arriving_ = load_turn<Rows, filling>(strip_, y_ + turn);
      // Short of registers, the compiler delays those loads until late in the turn. By then this
      // has brought their rows as far as the cache.
      for (int i = 0; i < turn; ++i) prefetch(&strip_.source<filling>(y_ + 2 * turn + i));
      rows = pipeline_.feed(rows, y_, mask);
      if (filling && y_ - depth < strip_.top) continue;
      for (int i = 0; i < Stages::pairs; ++i) strip_.store(y_ - depth + 2 * i, rows.pair[i]);
    }
  }

 private:
  const Strip& strip_;
  Stages pipeline_;
  int y_;
  Rows arriving_;
};

template <typename Circuit, int depth>
__device__ __forceinline__ void stream_within_dead_edges(const StripJob& job, Strip& strip) {
  const Board& board = job.from;
  Beside beside = Beside::in_ring(warp_lanes);
  if (strip.column < 0 || strip.column == groups_across(board.width)) {
    strip.repeat_row(job.seams);
    beside.west = beside.east = static_cast<int>(threadIdx.x);
  }
  const bool ragged = __any_sync(
      all_lanes, board.width % group_cells != 0 && strip.column == board.width / group_cells);
  const bool at_bottom = __any_sync(all_lanes, strip.top + job.band_rows + depth > board.height);
  constexpr int turn = Flow<Circuit, depth>::turn;
  constexpr int last_turns = (depth + turn - 1) / turn * turn;
  const int masked_rows = ragged ? job.band_rows : at_bottom ? min(last_turns, job.band_rows) : 0;

  wait_for_previous_launch();
  Flow<Circuit, depth> flow(strip, job.rule, beside);
  // Only the first band needs a mask while it fills. But code that few warps run is in no cache,
  // and they would finish last.
  flow.fill(BoardMask(board, strip.column));
  flow.feed_rows(job.band_rows - masked_rows, NoMask());
  flow.feed_rows(masked_rows, BoardMask(board, strip.column));
}

template <typename Circuit, int depth, bool dead_edges>
__global__ void __launch_bounds__(strip_threads, strip_blocks_per_multiprocessor)
    advance_strips(const StripJob job) {
  Strip strip(job);
  // The quicker start and the spared masks gain a tenth at most, and take five times as long to
  // compile. Other rules are compiled while somebody waits, so they have one loop for everything.
  constexpr bool is_tuned = depth == conway_depth;
  if constexpr (is_tuned && dead_edges) {
    stream_within_dead_edges<Circuit, depth>(job, strip);
  } else if constexpr (is_tuned) {
    wait_for_previous_launch();
    Flow<Circuit, depth, InLine> flow(strip, job.rule, {});
    flow.fill(NoMask());
    flow.feed_rows(job.band_rows, NoMask());
  } else {
    wait_for_previous_launch();
    Flow<Circuit, depth> flow(strip, job.rule, Beside::in_ring(warp_lanes));
    if constexpr (dead_edges) {
      flow.template feed_rows<true>(2 * depth + job.band_rows, BoardMask(job.from, strip.column));
    } else {
      flow.template feed_rows<true>(2 * depth + job.band_rows, NoMask());
    }
  }
}

}  // namespace warplife::gpu
