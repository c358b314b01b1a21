// B3/S23 in 7.5 three-input gates for each vector of cells, or in 15.5 two-input ones.
//
// Each row is summed across once, and that sum serves three output rows. Two adjacent output rows
// both see the same two middle rows, so they share some gates.
//
//                          A row's sum   Shared by a pair   Then for each row
//   AVX-512                2             3                  4
//   AVX2, SSE and NEON     4             3                  10
//
// Those gates were found by search, so their wires have no tidy meaning; the proof is the test that
// tries all 4096 neighbourhoods of a pair of cells.
#if defined(WARPLIFE_SIMD_CIRCUIT) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_CIRCUIT
#undef WARPLIFE_SIMD_CIRCUIT
#else
#define WARPLIFE_SIMD_CIRCUIT
#endif

#include "cpu/simd/vector_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

inline constexpr uint8_t odd = first ^ second ^ third;
inline constexpr uint8_t majority = (first & second) | (third & (first | second));
inline constexpr uint8_t majority_with_third_inverted =
    (first & second) | (~third & (first | second));
inline constexpr uint8_t exactly_one = odd & ~majority;
inline constexpr uint8_t either_and_third = (first | second) & third;

// A row's cells, and how many of each cell and the two beside it are alive.
struct RowSum {
  Vector cells;
  Vector ones;
  Vector twos;
  Vector mixed;  // Some are, and some are not.
};

// With two-input gates it starts from where each cell differs from the one to its left and right.
// One cell's right is the next one's left, so a caller can often have one of those for nothing.
HWY_INLINE RowSum sum_of_differences(Vector unlike_left, Vector cells, Vector right,
                                     Vector unlike_right) {
  const Vector ones = unlike_left ^ right;
  const Vector mixed = unlike_left | unlike_right;
  return {cells, ones, ones ^ mixed, mixed};
}

HWY_INLINE RowSum sum_across(Vector left, Vector cells, Vector right) {
  if constexpr (!has_ternary_logic) {
    return sum_of_differences(left ^ cells, cells, right, cells ^ right);
  }
  const Vector ones = ternary<odd>(left, right, cells);
  const Vector twos = ternary<majority>(left, right, cells);
  return {cells, ones, twos, ones ^ twos};
}

struct RowPair {
  Vector upper;
  Vector lower;
};

HWY_INLINE RowPair pair_by_threes(const RowSum& above, const RowSum& upper, const RowSum& lower,
                                  const RowSum& below) {
  const Vector g0 = ternary<majority_with_third_inverted>(upper.twos, lower.twos, lower.ones);
  const Vector g1 = ternary<majority_with_third_inverted>(upper.twos, lower.twos, g0);
  const Vector g2 = ternary<majority>(upper.ones, lower.ones, g0);
  const auto next = [&](Vector cells, const RowSum& outer) HWY_ATTR {
    const Vector total_is_odd = ternary<odd>(upper.ones, lower.ones, outer.ones);
    const Vector carry = ternary<majority>(g2, g0, outer.ones);
    const Vector three_or_four = ternary<exactly_one>(carry, g1, outer.twos);
    return ternary<either_and_third>(total_is_odd, cells, three_or_four);
  };
  return {next(upper.cells, above), next(lower.cells, below)};
}

HWY_INLINE RowPair pair_by_twos(const RowSum& above, const RowSum& upper, const RowSum& lower,
                                const RowSum& below) {
  const Vector ones = upper.ones ^ lower.ones;
  const Vector twos = upper.twos ^ lower.twos;
  const Vector fours = upper.twos & lower.twos;
  const auto next = [&](Vector cells, const RowSum& outer) HWY_ATTR {
    const Vector odd_or_alive = (ones ^ outer.ones) | cells;
    const Vector mixed_ones = (upper.ones ^ outer.ones) | ones;
    const Vector g0 = fours ^ (mixed_ones | outer.mixed);
    const Vector g1 = twos ^ outer.twos ^ mixed_ones;
    return hn::AndNot(g1, odd_or_alive & g0);
  };
  return {next(upper.cells, above), next(lower.cells, below)};
}

HWY_INLINE RowPair conway_pair(const RowSum& above, const RowSum& upper, const RowSum& lower,
                               const RowSum& below) {
  return has_ternary_logic ? pair_by_threes(above, upper, lower, below)
                           : pair_by_twos(above, upper, lower, below);
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
