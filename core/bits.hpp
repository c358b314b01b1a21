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

}  // namespace warplife
