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
  Column(const Row* rows, int plane, int byte)
      : first_(Beside{start(rows, plane - 1), start(rows, plane), start(rows, plane + 1)} + byte) {}

  const Beside& first() const { return first_; }
  HWY_INLINE Vector left(int y) const { return load(first_.left + y * sizeof(Row)); }
  HWY_INLINE Vector centre(int y) const { return load(first_.centre + y * sizeof(Row)); }
  HWY_INLINE Vector right(int y) const { return load(first_.right + y * sizeof(Row)); }
  HWY_INLINE RowSum sum(int y) const { return sum_across(left(y), centre(y), right(y)); }

  // The same in a gate fewer, if `unlike` is left(y) ^ centre(y). It becomes the next plane's.
  HWY_INLINE RowSum sum(int y, uint8_t* unlike) const {
    if constexpr (has_ternary_logic) return sum(y);
    const Vector cells = centre(y);
    const Vector next = right(y);
    const RowSum total = sum_of_differences(load(unlike), cells, next, cells ^ next);
    store(cells ^ next, unlike);
    return total;
  }

 private:
  static const uint8_t* start(const Row* rows, int column) {
    return reinterpret_cast<const uint8_t*>(rows) + byte_of_column(column);
  }

  Beside first_;
};

// The bytes that join_sheets() has just written hold up a wide load until they reach the cache.
// So the first vectors of the first plane come last.
constexpr int plane_in_turn(int turn) { return (turn + 1) % planes; }

// Apart from its caller, the unrolled loop has every register to itself.
HWY_NOINLINE inline void conway_stage(const Carry& carry, const Block& in, Block& out, int width) {
  alignas(64) uint8_t unlike[2 + block_rows][vector_bytes];
  for (int byte = (width - 1) / vector_bytes * vector_bytes; byte >= 0; byte -= vector_bytes) {
    if constexpr (!has_ternary_logic) {
#pragma GCC unroll 18
      for (int y = 0; y < 2 + block_rows; ++y) {
        const Column column(y < 2 ? &carry[y] : &in[y - 2], 0, byte);
        store(column.left(0) ^ column.centre(0), unlike[y]);
      }
    }
#pragma GCC unroll 1
    for (int turn = 0; turn < planes; ++turn) {
      // Or the compiler would hold them in registers, which it lacks.
      if constexpr (!has_ternary_logic) asm volatile("" : "+m"(unlike));
      const int plane = has_ternary_logic ? plane_in_turn(turn) : turn;
      const Column carried(carry.data(), plane, byte);
      const Column column(in.data(), plane, byte);
      RowSum above = carried.sum(0, unlike[0]);
      RowSum upper = carried.sum(1, unlike[1]);
#pragma GCC unroll 16
      for (int y = 0; y < block_rows; y += 2) {
        const RowSum lower = column.sum(y, unlike[y + 2]);
        const RowSum below = column.sum(y + 1, unlike[y + 3]);
        const RowPair next = conway_pair(above, upper, lower, below);
        store(next.upper, out[y].plane(plane) + byte);
        store(next.lower, out[y + 1].plane(plane) + byte);
        above = lower;
        upper = below;
      }
    }
  }
}

// Only the first `width` bytes of each plane are in use.
HWY_INLINE void step_block(const RuleProgram& program, const Carry& carry, const Block& in,
                           Block& out, int width) {
  if (program.kind == RuleProgram::Kind::conway) return conway_stage(carry, in, out, width);
  for (int turn = 0; turn < planes; ++turn) {
    const int plane = plane_in_turn(turn);
    program.for_blocks->run(Column(carry.data(), plane, 0).first(),
                            Column(in.data(), plane, 0).first(), out[0].plane(plane), width);
  }
}

HWY_INLINE void keep_last_rows(const Block& in, Carry& carry) {
#pragma GCC unroll 16
  for (int byte = 0; byte < sheet_span; byte += vector_bytes) {
    store(load(in[block_rows - 2].at(byte)), carry[0].at(byte));
    store(load(in[block_rows - 1].at(byte)), carry[1].at(byte));
  }
}

HWY_INLINE void run_stage(const RuleProgram& program, Carry& carry, const Block& in, Block& out,
                          int width) {
  step_block(program, carry, in, out, width);
  keep_last_rows(in, carry);
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
