// The pipeline: a row of stages, one for each generation, held in a thread's registers.
//
// A stage remembers the digests of the last two rows it was fed. Given the next two, it has the
// four that the circuit needs, and hands the middle two on to the next stage, a generation older
// and a row further up. That memory is five words for each word of cells, so 8 stages take 160
// registers, and no more would fit.
#pragma once

#include "gpu/kernels/fused/beyond.cuh"
#include "gpu/kernels/fused/circuit.cuh"

namespace warplife::gpu {

struct NoMask {
  __device__ GroupPair operator()(GroupPair rows, int /*y*/) const { return rows; }
};

// Kills the cells beyond dead edges, at a gate more for each word.
struct BoardMask {
  const Board& board;
  Group columns;

  __device__ BoardMask(const Board& cells, int column)
      : board(cells), columns(cells_on_board(cells, column)) {}

  __device__ GroupPair operator()(const GroupPair& rows, int y) const {
    return {rows.upper & columns & row_on_board(board, y),
            rows.lower & columns & row_on_board(board, y + 1)};
  }
};

template <typename Circuit, int depth, typename Lanes>
class Pipeline {
 public:
  // With two pairs of rows a turn, a stage's old and new digests swap registers and back again,
  // where one pair would have them copied.
  static constexpr int pairs = depth > 1 ? 2 : 1;
  static constexpr int rows_per_turn = 2 * pairs;
  static_assert(depth % pairs == 0);

  struct Rows {
    GroupPair pair[pairs];
  };

  __device__ Pipeline(DeviceRule rule, Lanes beside) : circuit_(rule), beside_(beside) {}

  // Takes the rows from y on, and gives those from y - depth on. While the pipeline fills, each
  // pair fed so far brings one more stage to life; the stages after those are skipped.
  template <typename Mask>
  __device__ __forceinline__ Rows feed(Rows rows, int y, const Mask& mask, int pairs_fed = depth) {
#pragma unroll
    for (int stage = 0; stage < depth; ++stage) {
#pragma unroll
      for (int i = 0; i < pairs; ++i) {
        if (stage <= pairs_fed + i) {
          rows.pair[i] = run_stage(stage, mask(rows.pair[i], y + 2 * i - stage));
        }
      }
    }
    return rows;
  }

 private:
  __device__ __forceinline__ GroupPair run_stage(int stage, const GroupPair& rows) {
    const Digest<Circuit> lower = Digest<Circuit>::of(flank_by_shuffle(rows.upper, beside_));
    const Digest<Circuit> below = Digest<Circuit>::of(flank_by_shuffle(rows.lower, beside_));
    const GroupPair next = next_pair(circuit_, above_[stage], upper_[stage], lower, below);
    above_[stage] = lower;
    upper_[stage] = below;
    return next;
  }

  Circuit circuit_;
  Lanes beside_;
  Digest<Circuit> above_[depth] = {};
  Digest<Circuit> upper_[depth] = {};
};

}  // namespace warplife::gpu
