#include "core/base/int.hpp"

#include <gtest/gtest.h>

#include "core/base/error.hpp"

namespace warplife {
namespace {

TEST(Int, GenerationsAreDigitsOrPowers) {
  EXPECT_EQ(parse_generations("010"), 10);
  EXPECT_EQ(parse_generations("2^0"), 1);
  EXPECT_EQ(parse_generations("2^100"), Int("1267650600228229401496703205376"));
  EXPECT_EQ(parse_generations("10^20"), parse_generations("100000000000000000000"));
  EXPECT_EQ(parse_generations("2^1020"), power_of_two(limit_exponent));
  for (const char* text : {"", "-1", "+1", "1e3", "3^2", "2^", "2^-1", "1 0", "0x10", "2^1021",
                           "10^308", "2^99999999999999999999"}) {
    EXPECT_THROW(parse_generations(text), Error) << text;
  }
}

TEST(Int, NarrowsToTheNearestValue) {
  EXPECT_EQ(to_int64(power_of_two(64)), INT64_MAX);
  EXPECT_EQ(to_int64(-power_of_two(64)), INT64_MIN);
  EXPECT_EQ(to_double(power_of_two(2000)), std::numeric_limits<double>::max());
  EXPECT_EQ(ratio(3 * power_of_two(2000), power_of_two(2002)), 0.75);
  EXPECT_EQ(modulo(-power_of_two(70) - 1, 32), 31);
}

}  // namespace
}  // namespace warplife
