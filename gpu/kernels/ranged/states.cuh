// States as bit planes, 32 cells at once: which are alive, and how they age.
#pragma once

#include "gpu/kernels/ranged/jobs.hpp"

namespace warplife::gpu::ranged {

// The same 32 cells of every plane.
class Planes {
 public:
  __device__ Planes(const Board& board, int word, int y)
      : lowest_(reinterpret_cast<uint32_t*>(board.row(y)) + word),
        apart_(board.height * (board.pitch >> 2)),
        count_(board.planes) {}

  __device__ int count() const { return count_; }
  __device__ uint32_t& operator[](int plane) const { return lowest_[plane * apart_]; }

  // Those in state 1.
  __device__ uint32_t alive() const {
    uint32_t cells = *lowest_;
#pragma unroll 1
    for (int plane = 1; plane < count_; ++plane) cells &= ~(*this)[plane];
    return cells;
  }

 private:
  uint32_t* lowest_;
  int64_t apart_;
  int count_;
};

// The cells whose totals would give a birth, and a survival, whatever their states are.
struct Verdicts {
  uint32_t born;
  uint32_t survives;
};

// Birth and ageing both add 1 to a state, and the oldest state then becomes 0. The caller loads
// from[0], so that it can do so early.
__device__ inline void write_next(const Planes& from, uint32_t lowest, Verdicts verdicts,
                                  int states, const Planes& to) {
  const auto like_oldest = [&](uint32_t bits, int plane) {
    return ((states - 1) >> plane & 1) != 0 ? bits : ~bits;
  };
  uint32_t dying = 0;
  uint32_t oldest = like_oldest(lowest, 0);
#pragma unroll 1
  for (int plane = 1; plane < from.count(); ++plane) {
    dying |= from[plane];
    oldest &= like_oldest(from[plane], plane);
  }
  uint32_t carry = dying | (lowest & ~verdicts.survives) | (~lowest & verdicts.born);
  const uint32_t dies = carry & oldest;
  to[0] = (lowest ^ carry) & ~dies;
  carry &= lowest;
#pragma unroll 1
  for (int plane = 1; plane < from.count(); ++plane) {
    const uint32_t bits = from[plane];
    to[plane] = (bits ^ carry) & ~dies;
    carry &= bits;
  }
}

}  // namespace warplife::gpu::ranged
