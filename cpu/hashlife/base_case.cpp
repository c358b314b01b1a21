// The base case with two states: 64x64 cells, up to 16 generations, by brute force.
//
// Most HashLifes go down to 4x4 or 16x16 cells. But a look-up that misses the cache costs as much
// as a thousand vector instructions, and small squares of chaos seldom repeat anyway, so it pays to
// stop early and compute. The circuits are cpu-simd's.
//
// A row is one 64-bit lane, so its neighbours left and right are a shift away. Vector i holds rows
// i, i + 8, i + 16 and so on, which puts the rows above and below in the same lanes of the vectors
// before and after. Nothing is done about the border: what is wrong there creeps inward a cell a
// generation, and just fails to reach the middle.
#include "cpu/hashlife/base_case.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/hashlife/base_case.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/program_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::hashlife::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using simd::RuleProgram;

constexpr int lanes = vector_bytes / sizeof(uint64_t);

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
  HWY_INLINE RowSum sum(int y) const { return sum_across(left(y), centre(y), right(y)); }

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

HWY_NOINLINE void program_generation(const RuleProgram& rule, const Rows& in, Rows& out) {
  Wires wires;
  set_constants(wires);
  for (int lane = 0; lane < 8; lane += lanes) {
    const Wire& next = run_program(rule, Column(in, lane, -1), Column(in, lane, 1), wires);
    for (int y = 0; y < 8; ++y) hn::Store(next[y], Words(), out.words + 8 * y + lane);
  }
}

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
      const RuleProgram& rule = done % 2 == 0 ? opening : other;
      if (rule.kind == RuleProgram::Kind::conway) {
        conway_generation(rows[done % 2], rows[1 - done % 2]);
      } else {
        program_generation(rule, rows[done % 2], rows[1 - done % 2]);
      }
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

// A table of two states is a plain rule under another name.
Rule step_of(const Rule& rule, bool odd) {
  if (!rule.file()) return rule.at_parity(odd);
  return Rule::from_function([&](unsigned cells) {
    Neighbourhood states;
    for (int place = 0; place < 9; ++place) states[place] = cells >> (8 - place) & 1;
    return rule.file()->tree.next(states) != 0;
  });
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
