#include "core/life/tree/memo.hpp"

#include <gtest/gtest.h>

namespace warplife {
namespace {

// Enough keys that some share all 32 bits of a hash.
TEST(Memo, ComputesEachKeyOnceThoughItGrowsInTheMiddleOfOne) {
  constexpr uint32_t keys = 300'000;
  tree::Memo<uint32_t, uint64_t> memo;
  uint32_t computed = 0;
  const auto square = [&](uint32_t key) {
    return memo.get(key, [&] {
      ++computed;
      return uint64_t{key} * key;
    });
  };
  const auto sum_of_squares = [&] {
    uint64_t sum = 0;
    for (uint32_t key = 1; key <= keys; ++key) sum += square(key);
    return sum;
  };
  const uint64_t expected = uint64_t{keys} * (keys + 1) * (2 * keys + 1) / 6;
  EXPECT_EQ(memo.get(0, sum_of_squares), expected);
  EXPECT_EQ(memo.get(0, [] { return 0; }), expected);
  EXPECT_EQ(sum_of_squares(), expected);
  EXPECT_EQ(computed, keys);
}

}  // namespace
}  // namespace warplife
