// Arithmetic on words and indices that kernels share with the host.
#pragma once

#include <cstdint>

namespace warplife {

// A word whose lowest `count` bits are set. Counts below 0 and above the word's width saturate.
template <typename Word>
constexpr Word low_bits(int64_t count) {
  if (count <= 0) return 0;
  return count >= static_cast<int64_t>(8 * sizeof(Word)) ? ~Word{0} : (Word{1} << count) - 1;
}

// A word whose bits from `first` to just before `last` are set.
template <typename Word>
constexpr Word bit_range(int64_t first, int64_t last) {
  return low_bits<Word>(last) & ~low_bits<Word>(first);
}

// The 64 cells from x on, out of the aligned words that word(index) gives. x may be negative.
template <typename WordAt>
constexpr uint64_t cells_from(int64_t x, WordAt word) {
  const int offset = static_cast<int>(x & 63);
  const uint64_t first = word(x >> 6);
  return offset == 0 ? first : first >> offset | word((x >> 6) + 1) << (64 - offset);
}

// Where any index lands on a ring of `length` places.
template <typename Index>
constexpr Index wrapped(Index index, Index length) {
  return (index % length + length) % length;
}

}  // namespace warplife
