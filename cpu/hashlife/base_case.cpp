// The base case with two states: 64x64 cells, up to 16 generations, by brute force.
//
// Most HashLifes go down to 4x4 or 16x16 cells. But a look-up that misses the cache costs as much
// as a thousand vector instructions, and small squares of chaos seldom repeat anyway, so it pays to
// stop early and compute. The circuits are cpu-simd's, and what is wrong at the square's border
// just fails to reach its middle.
#include "cpu/hashlife/base_case.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/hashlife/base_case.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/square_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::hashlife::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using simd::RuleProgram;

HWY_INLINE void assemble(const Four<BitLeaf>& leaves, Rows& HWY_RESTRICT square) {
  for (int half = 0; half < 2; ++half) {
    const BitLeaf& HWY_RESTRICT west = *leaves[2 * half];
    const BitLeaf& HWY_RESTRICT east = *leaves[2 * half + 1];
    for (int vector = 0; vector < 8; ++vector) {
      for (int lane = 0; lane < 4; ++lane) {
        square.words[8 * vector + 4 * half + lane] =
            uint64_t{east.rows[4 * vector + lane]} << 32 | west.rows[4 * vector + lane];
      }
    }
  }
}

HWY_INLINE void take_middle(const Rows& HWY_RESTRICT square, BitLeaf& HWY_RESTRICT middle) {
  for (int vector = 0; vector < 8; ++vector) {
    for (int lane = 0; lane < 4; ++lane) {
      middle.rows[4 * vector + lane] = square.words[8 * vector + 2 + lane] >> 16;
    }
  }
}

// Two rules take turns, for the sake of flashing backgrounds.
void advance_each(const RuleProgram& opening, const RuleProgram& other, int generations,
                  std::span<const Four<BitLeaf>> squares, BitLeaf* middles) {
  Rows rows[2];
  for (const Four<BitLeaf>& leaves : squares) {
    assemble(leaves, rows[0]);
    for (int done = 0; done < generations; ++done) {
      generation(done % 2 == 0 ? opening : other, rows[done % 2], rows[1 - done % 2]);
    }
    take_middle(rows[generations % 2], *middles++);
  }
}

}  // namespace warplife::cpu::hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplife::cpu::hashlife {

HWY_EXPORT(advance_each);

namespace {

Rule step_of(const Rule& rule, bool odd) {
  return rule.file() ? two_state_rule(rule.file()->tree) : rule.at_parity(odd);
}

}  // namespace

BaseCase::BaseCase(const Rule& rule) : flashing_(rule.background() == Background::flashing) {
  if (rule.states() > 2) {
    tree_ = tree_of(rule);
  } else {
    programs_ = {simd::compile(step_of(rule, false)), simd::compile(step_of(rule, true))};
  }
}

void BaseCase::advance(std::span<const Four<BitLeaf>> squares, int reach, bool odd,
                       BitLeaf* middles) const {
  const auto advance_all = HWY_DYNAMIC_DISPATCH(advance_each);
  advance_all(programs_[odd ? 1 : 0], programs_[odd ? 0 : 1], reach, squares, middles);
}

}  // namespace warplife::cpu::hashlife
#endif
