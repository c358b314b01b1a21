// The rule as a logic circuit, worked on 32 cells at once: bit b of every word belongs to cell b.
//
// A circuit first digests each row (a word of cells, and the words left and right of it) and then
// turns four digests into the next state of the middle two rows. A digest serves the three rows
// that touch it, so it is paid for once. Every gate is one lop3, and their number is what limits
// `fused`.
#pragma once

#include "gpu/kernels/fused/layout.cuh"
#include "gpu/kernels/intrinsics.cuh"

namespace warplife::gpu {

inline constexpr unsigned parity = 0x96;    // a ^ b ^ c: the low bit of a + b + c.
inline constexpr unsigned majority = 0xE8;  // The high bit of a + b + c.
inline constexpr unsigned choice = 0xCA;    // a ? b : c

struct RowPair {
  uint32_t upper;
  uint32_t lower;
};

// The digest for Life-like rules: how many of a cell and its two sides live.
struct RowSum {
  uint32_t cell;
  uint32_t ones;
  uint32_t twos;

  __device__ static RowSum of(uint32_t left, uint32_t cell, uint32_t right) {
    return {cell, lop3<parity>(left, cell, right), lop3<majority>(left, cell, right)};
  }
};

// B3/S23 in 7.5 gates a word: 2 for the digest, 4 for each row, and 3 that two rows share because
// both count the middle pair. A SAT solver found the tables, so the wires have no tidy meaning;
// the tests try all 4096 inputs.
struct Conway {
  using Row = RowSum;

  __device__ explicit Conway(DeviceRule /*rule*/) {}

  __device__ RowPair next(Row above, Row upper, Row lower, Row below) const {
    const uint32_t g0 = lop3<0xB2>(upper.twos, lower.ones, lower.twos);
    const uint32_t g1 = lop3<0xD4>(upper.twos, lower.twos, g0);
    const uint32_t g2 = lop3<majority>(upper.ones, lower.ones, g0);
    const auto finish = [&](uint32_t cell, Row outer) {
      const uint32_t odd = lop3<parity>(upper.ones, lower.ones, outer.ones);
      const uint32_t in_range = lop3<0x16>(outer.twos, g1, lop3<majority>(outer.ones, g0, g2));
      return lop3<0xA8>(cell, odd, in_range);  // (cell | odd) & in_range
    };
    return {finish(upper.cell, above), finish(lower.cell, below)};
  }
};

// The digests of a group's four words.
template <typename Circuit>
struct Digest {
  typename Circuit::Row word[group_words];

  __device__ static Digest of(const Flanked& row) {
    Digest digest;
    for (int j = 0; j < group_words; ++j) {
      digest.word[j] = Circuit::Row::of(row.word[j], row.word[j + 1], row.word[j + 2]);
    }
    return digest;
  }
};

struct GroupPair {
  Group upper;
  Group lower;
};

template <typename Circuit>
__device__ __forceinline__ GroupPair next_pair(const Circuit& circuit, const Digest<Circuit>& above,
                                               const Digest<Circuit>& upper,
                                               const Digest<Circuit>& lower,
                                               const Digest<Circuit>& below) {
  GroupPair next;
#pragma unroll
  for (int j = 0; j < group_words; ++j) {
    const RowPair words = circuit.next(above.word[j], upper.word[j], lower.word[j], below.word[j]);
    next.upper.word[j] = words.upper;
    next.lower.word[j] = words.lower;
  }
  return next;
}

}  // namespace warplife::gpu
