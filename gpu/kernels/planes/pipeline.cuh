// `planes`: `fused` for cells of more than two states.
//
// Plane p of the board holds bit p of every cell's state, packed as `fused` packs its one plane. A
// warp streams down the same strips, through a pipeline with a stage for each generation.
//
// A stage remembers the digests of its last two rows, and the planes of the last. So each plane
// makes a stage dearer and the pipeline shorter, while it adds to the bytes that a pass moves. With
// two planes the limit is still the circuit's gates. With many, it is memory.
#pragma once

#include "gpu/kernels/fused/strips.cuh"
#include "gpu/kernels/planes/circuits.cuh"

namespace warplife::gpu {

// A group's 128 cells.
template <int planes>
struct SlicedGroup {
  Sliced<planes> word[group_words];

  __device__ __forceinline__ Group plane(int p) const {
    return {{word[0].bit[p], word[1].bit[p], word[2].bit[p], word[3].bit[p]}};
  }

  __device__ __forceinline__ void set_plane(int p, Group group) {
    for (int j = 0; j < group_words; ++j) word[j].bit[p] = group.word[j];
  }
};

template <typename Circuit, int depth, bool dead_edges>
class PlanePipeline {
 public:
  using Cells = SlicedGroup<Circuit::planes>;

  __device__ PlanePipeline(const PlanesJob& job, int column)
      : board_(job.strips.from), circuit_(job), on_board_(cells_on_board(board_, column)) {}

  // Takes row y, and gives row y - depth. That is right once 2 * depth rows have gone before.
  __device__ __forceinline__ Cells feed(Cells row, int y) {
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      Stage& stage = stages_[i];
      const Digests below = digest(row, y - i);
      Cells next;
#pragma unroll
      for (int j = 0; j < group_words; ++j) {
        next.word[j] = circuit_.next(stage.above.word[j], stage.middle.word[j], below.word[j],
                                     stage.cells.word[j]);
      }
      stage = {stage.middle, below, row};
      row = next;
    }
    return row;
  }

 private:
  struct Digests {
    typename Circuit::Row word[group_words];
  };

  struct Stage {
    Digests above;
    Digests middle;
    Cells cells;  // Of the middle row.
  };

  // Only signals pass between lanes, and only they need silencing beyond a dead edge.
  __device__ __forceinline__ Digests digest(const Cells& row, int y) const {
    SlicedGroup<Circuit::signals> signals;
    for (int j = 0; j < group_words; ++j) signals.word[j] = circuit_.signal(row.word[j]);

    Sliced<Circuit::signals> flanked[group_words + 2];
#pragma unroll
    for (int s = 0; s < Circuit::signals; ++s) {
      Group signal = signals.plane(s);
      if (dead_edges) signal = signal & on_board_ & row_on_board(board_, y);
      const Flanked words = flank_by_shuffle(signal, Beside::in_ring(warp_lanes));
      for (int j = 0; j < group_words + 2; ++j) flanked[j].bit[s] = words.word[j];
    }

    Digests digests;
    for (int j = 0; j < group_words; ++j) {
      digests.word[j] = Circuit::digest(flanked[j], flanked[j + 1], flanked[j + 2]);
    }
    return digests;
  }

  const Board& board_;
  Circuit circuit_;
  Group on_board_;
  Stage stages_[depth] = {};
};

template <typename Circuit, int depth, bool dead_edges>
__device__ __forceinline__ void stream_planes(const PlanesJob& job, const Strip& strip) {
  using Stages = PlanePipeline<Circuit, depth, dead_edges>;
  using Cells = typename Stages::Cells;
  // With two rows a turn, a stage's old and new digests swap registers instead of being copied.
  constexpr int turn = depth > 1 ? 2 : 1;
  constexpr int rows_ahead = 6;
  const int planes = Circuit::stored_planes(job.strips.from);
  const int last = strip.top + job.strips.band_rows + depth - 1;

  // Nothing past the last row is touched, so a board may be as low as the pipeline is deep.
  const auto load = [&](int y) {
    Cells row = {};
#pragma unroll
    for (int p = 0; p < Circuit::planes; ++p) {
      if (p >= planes) break;
      row.set_plane(p, strip.source<true>(min(y, last), p));
      prefetch(&strip.source<true>(min(y + rows_ahead, last), p));
    }
    return row;
  };

  Stages pipeline(job, strip.column);
  Cells arriving = load(strip.top - depth);
#pragma unroll 1
  for (int fed = 0; fed < job.strips.band_rows + 2 * depth; fed += turn) {
#pragma unroll
    for (int i = 0; i < turn; ++i) {
      const int y = strip.top - depth + fed + i;
      Cells row = arriving;
      arriving = load(y + 1);  // It travels while the circuit runs.
      row = pipeline.feed(row, y);
#pragma unroll
      for (int p = 0; p < Circuit::planes; ++p) {
        if (p < planes && fed >= 2 * depth) strip.store(y - depth, p, row.plane(p));
      }
    }
  }
}

// Whether any cell that a lane loads is beyond the border.
__device__ inline bool meets_border(const StripJob& job, const Strip& strip, int depth) {
  return strip.column < 0 || strip.column >= job.from.width / group_cells || strip.top < depth ||
         strip.top + job.band_rows + depth > job.from.height;
}

// Unless the depth is 1, a band's rows are even.
template <typename Circuit, int depth>
__global__ void __launch_bounds__(strip_threads, strip_blocks_per_multiprocessor)
    advance_planes(const PlanesJob job) {
  const Strip strip(job.strips);
  const bool at_border = meets_border(job.strips, strip, depth);
  wait_for_previous_launch();
  if (job.strips.from.edges == Edges::dead && __any_sync(all_lanes, at_border)) {
    stream_planes<Circuit, depth, true>(job, strip);
  } else {
    stream_planes<Circuit, depth, false>(job, strip);
  }
}

}  // namespace warplife::gpu
