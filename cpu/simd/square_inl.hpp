// A generation of 64x64 cells, for hashlife's base case and the soup search.
//
// A row is one 64-bit lane, so its neighbours left and right are a shift away. Vector i holds rows
// i, i + 8, i + 16 and so on, which puts the rows above and below in the same lanes of the vectors
// before and after. Nothing is done about the border: what is wrong there creeps inward a cell a
// generation.
#if defined(WARPLIFE_SIMD_SQUARE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_SQUARE
#undef WARPLIFE_SIMD_SQUARE
#else
#define WARPLIFE_SIMD_SQUARE
#endif

#include "cpu/simd/program_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

inline constexpr int lanes = vector_bytes / sizeof(uint64_t);

// Row y is at y % 8 * 8 + y / 8.
struct alignas(64) Rows {
  uint64_t words[64];
};

// Some lanes of consecutive vectors. Vector -1 is vector 7, and 8 is 0, each one lane along.
class Column {
 public:
  Column(const Rows& rows, int lane, int top) : words_(rows.words + lane), top_(top) {}

  HWY_INLINE Vector centre(int y) const {
    const int vector = top_ + y;
    return hn::LoadU(Words(), words_ + (vector < 0 ? 55 : vector > 7 ? 1 : 8 * vector));
  }
  HWY_INLINE Vector left(int y) const { return hn::ShiftLeft<1>(centre(y)); }
  HWY_INLINE Vector right(int y) const { return hn::ShiftRight<1>(centre(y)); }

  HWY_INLINE RowSum sum(int y) const {
    if constexpr (has_ternary_logic) return sum_across(left(y), centre(y), right(y));
    const Vector unlike_right = centre(y) ^ right(y);
    return sum_of_differences(hn::ShiftLeft<1>(unlike_right), centre(y), right(y), unlike_right);
  }

 private:
  const uint64_t* words_;
  int top_;
};

HWY_INLINE void conway_generation(const Rows& in, Rows& out) {
#pragma GCC unroll 2
  for (int lane = 0; lane < 8; lane += lanes) {
    const Column column(in, lane, 0);
    RowSum above = column.sum(-1);
    RowSum upper = column.sum(0);
#pragma GCC unroll 4
    for (int y = 0; y < 8; y += 2) {
      const RowSum lower = column.sum(y + 1);
      const RowSum below = column.sum(y + 2);
      const RowPair next = conway_pair(above, upper, lower, below);
      hn::Store(next.upper, Words(), out.words + 8 * y + lane);
      hn::Store(next.lower, Words(), out.words + 8 * y + 8 + lane);
      above = lower;
      upper = below;
    }
  }
}

HWY_NOINLINE inline void program_generation(const RuleProgram& rule, const Rows& in, Rows& out) {
  Wires wires;
  for (int lane = 0; lane < 8; lane += lanes) {
    run_program(rule, Column(in, lane, -1), Column(in, lane, 1), wires);
    for (int y = 0; y < 8; ++y) hn::Store(wires.next(y), Words(), out.words + 8 * y + lane);
  }
}

HWY_INLINE void generation(const RuleProgram& rule, const Rows& in, Rows& out) {
  if (rule.kind == RuleProgram::Kind::conway) {
    conway_generation(in, out);
  } else {
    program_generation(rule, in, out);
  }
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
