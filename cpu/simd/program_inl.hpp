// Runs a rule's program on eight rows of vectors, for callers that hold cells in their own way.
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

inline constexpr int rows_per_wire = wire_shape.rows;

// The program's inputs and its output. Each row has room for the widest vector.
struct alignas(64) Wires {
  uint8_t left[rows_per_wire + 2][wire_shape.pitch];
  uint8_t centre[rows_per_wire + 2][wire_shape.pitch];
  uint8_t right[rows_per_wire + 2][wire_shape.pitch];
  uint8_t out[rows_per_wire][wire_shape.pitch];

  HWY_INLINE Vector next(int y) const { return load(out[y]); }
};

// Takes the two rows of `above` and the eight of `column`, and sets next() for the middle eight.
template <typename Column>
HWY_INLINE void run_program(const RuleProgram& program, Column above, Column column, Wires& wires) {
#pragma GCC unroll 10
  for (int y = 0; y < rows_per_wire + 2; ++y) {
    const Column& source = y < 2 ? above : column;
    const int row = y < 2 ? y : y - 2;
    store(source.left(row), wires.left[y]);
    store(source.centre(row), wires.centre[y]);
    store(source.right(row), wires.right[y]);
  }
  program.for_wires->run({wires.left[0], wires.centre[0], wires.right[0]},
                         {wires.left[2], wires.centre[2], wires.right[2]}, wires.out[0],
                         vector_bytes);
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
