// One stage of the pipeline: a generation of one block. It walks down a column of vectors, so that
// the sums of the rows above stay in registers. Its output is one row higher than its input, since
// the last row has to wait for the row below it.
#if defined(WARPLIFE_SIMD_STAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_STAGE
#undef WARPLIFE_SIMD_STAGE
#else
#define WARPLIFE_SIMD_STAGE
#endif

#include "cpu/simd/circuit_inl.hpp"
#include "cpu/simd/layout.hpp"
#include "cpu/simd/rule_program.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

// A vector of cells and its neighbours, in consecutive rows.
class Column {
 public:
  Column(const Row* rows, int byte)
      : left_(reinterpret_cast<const uint8_t*>(rows) + byte_to_the_left(byte)),
        centre_(reinterpret_cast<const uint8_t*>(rows) + byte),
        right_(reinterpret_cast<const uint8_t*>(rows) + byte_to_the_right(byte)) {}

  HWY_INLINE Vector left(int y) const { return load(left_ + y * sizeof(Row)); }
  HWY_INLINE Vector centre(int y) const { return load(centre_ + y * sizeof(Row)); }
  HWY_INLINE Vector right(int y) const { return load(right_ + y * sizeof(Row)); }
  HWY_INLINE RowSum sum(int y) const { return sum_across(left(y), centre(y), right(y)); }

 private:
  const uint8_t* left_;
  const uint8_t* centre_;
  const uint8_t* right_;
};

// Apart from its caller, the unrolled loop has every register to itself.
HWY_NOINLINE inline void conway_stage(const Carry& carry, const Block& in, Block& out) {
  for (int byte = 0; byte < tile_span; byte += vector_bytes) {
    const Column carried(carry.data(), byte);
    const Column column(in.data(), byte);
    RowSum above = carried.sum(0);
    RowSum upper = carried.sum(1);
#pragma GCC unroll 16
    for (int y = 0; y < block_rows; y += 2) {
      const RowSum lower = column.sum(y);
      const RowSum below = column.sum(y + 1);
      const RowPair next = conway_pair(above, upper, lower, below);
      store(next.upper, &out[y].bytes[byte]);
      store(next.lower, &out[y + 1].bytes[byte]);
      above = lower;
      upper = below;
    }
  }
}

// A wire of a rule's program holds several rows, so that decoding a gate costs little beside them.
inline constexpr int rows_per_wire = 8;
using Wire = Vector[rows_per_wire];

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

inline void program_stage(const RuleProgram& program, const Carry& carry, const Block& in,
                          Block& out) {
  Wire wires[RuleProgram::first_gate + RuleProgram::most_gates];
  for (Vector& never_set : wires[0]) never_set = repeated(0);
  for (Vector& always_set : wires[1]) always_set = repeated(~uint64_t{0});
  for (int byte = 0; byte < tile_span; byte += vector_bytes) {
    for (int top = 0; top < block_rows; top += rows_per_wire) {
      const Column above(top == 0 ? carry.data() : &in[top - 2], byte);
      const Column column(&in[top], byte);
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
      for (int y = 0; y < rows_per_wire; ++y) {
        store(wires[program.output][y], &out[top + y].bytes[byte]);
      }
    }
  }
}

HWY_INLINE void run_stage(const RuleProgram& program, Carry& carry, const Block& in, Block& out) {
  if (program.kind == RuleProgram::Kind::conway) {
    conway_stage(carry, in, out);
  } else {
    program_stage(program, carry, in, out);
  }
  for (int byte = 0; byte < tile_span; byte += vector_bytes) {
    store(load(&in[block_rows - 2].bytes[byte]), &carry[0].bytes[byte]);
    store(load(&in[block_rows - 1].bytes[byte]), &carry[1].bytes[byte]);
  }
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
