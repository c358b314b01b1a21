// B3/S23 in 7.5 three-input gates for each vector of cells.
//
// Each row is summed across once (2 gates), and that sum serves three output rows. Two adjacent
// output rows both see the same two middle rows, so they share 3 gates and then take 4 each. Those
// gates were found by a SAT search, so their wires have no tidy meaning; the proof is the test
// that tries all 4096 neighbourhoods of a pair of cells.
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
inline constexpr uint8_t both_xor_third = (first & second) ^ third;
inline constexpr uint8_t all_three = first & second & third;

// A row's cells, and how many of each cell and the two beside it are alive.
struct RowSum {
  Vector cells;
  Vector ones;
  Vector twos;
};

HWY_INLINE RowSum sum_across(Vector left, Vector cells, Vector right) {
  return {cells, ternary<odd>(left, right, cells), ternary<majority>(left, right, cells)};
}

struct RowPair {
  Vector upper;
  Vector lower;
};

HWY_INLINE RowPair conway_pair(const RowSum& above, const RowSum& upper, const RowSum& lower,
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

// How many of the nine cells are alive, for the other rules that count neighbours.
struct Total {
  Vector ones;
  Vector twos;
  Vector fours;
  Vector eights;
};

HWY_INLINE Total sum_down(const RowSum& above, const RowSum& level, const RowSum& below) {
  const Vector carry = ternary<majority>(above.ones, level.ones, below.ones);
  const Vector twos = ternary<odd>(above.twos, level.twos, below.twos);
  const Vector fours = ternary<majority>(above.twos, level.twos, below.twos);
  return {ternary<odd>(above.ones, level.ones, below.ones), twos ^ carry,
          ternary<both_xor_third>(twos, carry, fours), ternary<all_three>(twos, carry, fours)};
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
