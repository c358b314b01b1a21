// Random soups. A cell depends only on the seed and its place, so any engine can make any part of
// a soup where the board lives, and all get the same one.
#pragma once

#include <cstdint>

#include "core/base/bits.hpp"

namespace warplife {

struct Soup {
  double density = 0.25;  // 0 is empty and 1 is full, exactly.
  uint64_t seed = 1;

  bool operator==(const Soup&) const = default;
};

inline constexpr Soup no_cells{.density = 0};

class SoupGenerator {
 public:
  constexpr explicit SoupGenerator(Soup soup)
      : key_(mix(soup.seed + golden)), odds_(static_cast<uint32_t>(soup.density * certain)) {}

  // The 64 cells from (x, y), counted from the soup's corner; the first is the lowest bit.
  // x may be negative, for a word that starts left of the corner.
  constexpr uint64_t cells(int64_t x, int64_t y) const {
    return cells_from(x, [this, y](int64_t column) { return word(column, y); });
  }

  // Of a live cell, in a soup that has several live states.
  constexpr int state(int64_t x, int64_t y, int states) const {
    if (states == 2) return 1;
    const uint64_t place = static_cast<uint64_t>(y) << 32 | static_cast<uint32_t>(x);
    return 1 + static_cast<int>((mix(~key_ ^ place) >> 32) * (states - 1) >> 32);
  }

 private:
  static constexpr uint32_t certain = 1U << 24;
  static constexpr uint64_t golden = 0x9E3779B97F4A7C15;

  // SplitMix64's finaliser.
  static constexpr uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  // AND with fair bits halves a probability, and OR halves its complement, so the binary digits of
  // the density, from the last 1 up, spell out a recipe for 64 cells at once.
  constexpr uint64_t word(int64_t column, int64_t y) const {
    if (odds_ >= certain) return ~uint64_t{0};
    uint64_t state = mix(key_ ^ (static_cast<uint64_t>(y) << 32 | static_cast<uint32_t>(column)));
    uint64_t alive = 0;
    for (uint32_t digit = odds_ & -odds_; digit != 0 && digit < certain; digit <<= 1) {
      const uint64_t fair = mix(state += golden);
      alive = (odds_ & digit) != 0 ? alive | fair : alive & fair;
    }
    return alive;
  }

  uint64_t key_;
  uint32_t odds_;
};

}  // namespace warplife
