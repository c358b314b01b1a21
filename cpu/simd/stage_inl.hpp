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
#include "cpu/simd/program_inl.hpp"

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

inline void program_stage(const RuleProgram& program, const Carry& carry, const Block& in,
                          Block& out) {
  Wires wires;
  set_constants(wires);
  for (int byte = 0; byte < tile_span; byte += vector_bytes) {
    for (int top = 0; top < block_rows; top += rows_per_wire) {
      const Column above(top == 0 ? carry.data() : &in[top - 2], byte);
      const Wire& next = run_program(program, above, Column(&in[top], byte), wires);
      for (int y = 0; y < rows_per_wire; ++y) store(next[y], &out[top + y].bytes[byte]);
    }
  }
}

HWY_INLINE void step_block(const RuleProgram& program, const Carry& carry, const Block& in,
                           Block& out) {
  if (program.kind == RuleProgram::Kind::conway) {
    conway_stage(carry, in, out);
  } else {
    program_stage(program, carry, in, out);
  }
}

HWY_INLINE void keep_last_rows(const Block& in, Carry& carry) {
  for (int byte = 0; byte < tile_span; byte += vector_bytes) {
    store(load(&in[block_rows - 2].bytes[byte]), &carry[0].bytes[byte]);
    store(load(&in[block_rows - 1].bytes[byte]), &carry[1].bytes[byte]);
  }
}

HWY_INLINE void run_stage(const RuleProgram& program, Carry& carry, const Block& in, Block& out) {
  step_block(program, carry, in, out);
  keep_last_rows(in, carry);
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
