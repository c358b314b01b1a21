// Runs a rule's list of gates on eight rows of vectors.
#if defined(WARPLIFE_SIMD_PROGRAM) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_PROGRAM
#undef WARPLIFE_SIMD_PROGRAM
#else
#define WARPLIFE_SIMD_PROGRAM
#endif

#include "cpu/simd/circuit_inl.hpp"
#include "cpu/simd/rule_program.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

// A wire of a rule's program holds several rows, so that decoding a gate costs little beside them.
inline constexpr int rows_per_wire = 8;
using Wire = Vector[rows_per_wire];

template <typename Column>
HWY_INLINE void feed_totals(Column above, Column column, Wire* inputs) {
  RowSum upper = above.sum(0);
  RowSum level = above.sum(1);
  for (int y = 0; y < rows_per_wire; ++y) {
    const RowSum lower = column.sum(y);
    const Total total = sum_down(upper, level, lower);
    inputs[0][y] = level.cells;
    inputs[1][y] = total.ones;
    inputs[2][y] = total.twos;
    inputs[3][y] = total.fours;
    inputs[4][y] = total.eights;
    upper = level;
    level = lower;
  }
}

template <typename Column>
HWY_INLINE void feed_cells(Column above, Column column, Wire* inputs) {
  for (int y = 0; y < rows_per_wire; ++y) {
    for (int up = 0; up < 3; ++up) {
      const Column& source = y >= up ? column : above;
      const int row = y >= up ? y - up : 2 + y - up;
      inputs[3 * up][y] = source.right(row);
      inputs[3 * up + 1][y] = source.centre(row);
      inputs[3 * up + 2][y] = source.left(row);
    }
  }
}

using Wires = Wire[RuleProgram::first_gate + RuleProgram::most_gates];

HWY_INLINE void set_constants(Wires& wires) {
  for (Vector& never_set : wires[0]) never_set = repeated(0);
  for (Vector& always_set : wires[1]) always_set = repeated(~uint64_t{0});
}

// Takes the two rows of `above` and the eight of `column`, and gives the middle eight's next cells.
template <typename Column>
HWY_INLINE const Wire& run_program(const RuleProgram& program, Column above, Column column,
                                   Wires& wires) {
  if (program.kind == RuleProgram::Kind::totals) {
    feed_totals(above, column, &wires[RuleProgram::first_input]);
  } else {
    feed_cells(above, column, &wires[RuleProgram::first_input]);
  }
  Wire* result = &wires[RuleProgram::first_gate];
  for (const auto [if_clear, if_set, choice] : program.gates) {
    for (int y = 0; y < rows_per_wire; ++y) {
      (*result)[y] = select(wires[if_clear][y], wires[if_set][y], wires[choice][y]);
    }
    ++result;
  }
  return wires[program.output];
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
