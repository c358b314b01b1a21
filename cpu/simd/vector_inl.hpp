// The vector of whichever instruction set Highway is compiling for. Like every *_inl.hpp, this
// file is included once for each of them, which is what the toggled guard allows.
#if defined(WARPLIFE_SIMD_VECTOR) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_VECTOR
#undef WARPLIFE_SIMD_VECTOR
#else
#define WARPLIFE_SIMD_VECTOR
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::ScalableTag<uint64_t>;
// Keep these in plain arrays: std::array's constructor is not compiled for the target, which NEON
// cannot bear.
using Vector = hn::Vec<Words>;
inline constexpr int vector_bytes = sizeof(Vector);
inline constexpr bool has_ternary_logic = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

HWY_INLINE Vector load(const uint8_t* bytes) {
  Vector cells = hn::LoadU(Words(), reinterpret_cast<const uint64_t*>(bytes));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  // Hides where the value came from, or GCC loads it again for each gate that uses it.
  asm("" : "+v"(cells.raw));
#endif
  return cells;
}

HWY_INLINE void store(Vector cells, uint8_t* bytes) {
  hn::StoreU(cells, Words(), reinterpret_cast<uint64_t*>(bytes));
}

HWY_INLINE Vector repeated(uint64_t word) { return hn::Set(Words(), word); }

// The truth tables of a gate's three inputs. An expression in them is the table of that function.
inline constexpr uint8_t first = 0xF0;
inline constexpr uint8_t second = 0xCC;
inline constexpr uint8_t third = 0xAA;

// A gate's function of a and b when c is 0, as an exclusive or of terms, which the compiler folds
// to one instruction.
template <uint8_t table>
HWY_INLINE Vector binary(Vector a, Vector b) {
  constexpr bool neither = (table & 1) != 0;
  constexpr bool only_b = (table & 4) != 0;
  constexpr bool only_a = (table & 16) != 0;
  constexpr bool both = (table & 64) != 0;
  Vector result = repeated(neither ? ~uint64_t{0} : 0);
  if constexpr (neither != only_a) result = result ^ a;
  if constexpr (neither != only_b) result = result ^ b;
  if constexpr ((neither != only_a) != (only_b != both)) result = result ^ (a & b);
  return result;
}

// Any function of three inputs: one instruction with AVX-512. Elsewhere it is the function for
// c = 0, flipped where c makes a difference; gates with the same a and b then share half the work.
template <uint8_t table>
HWY_INLINE Vector ternary(Vector a, Vector b, Vector c) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return Vector{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, table)};
#else
  constexpr uint8_t flips = table ^ table >> 1;
  return binary<table>(a, b) ^ (binary<flips>(a, b) & c);
#endif
}

HWY_INLINE Vector select(Vector if_clear, Vector if_set, Vector choice) {
  constexpr uint8_t third_chooses = (first & ~third) | (second & third);
  return ternary<third_chooses>(if_clear, if_set, choice);
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
