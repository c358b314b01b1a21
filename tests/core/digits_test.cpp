#include "core/base/digits.hpp"

#include <gtest/gtest.h>

namespace warplife {
namespace {

TEST(Digits, AreGroupedInThrees) {
  EXPECT_EQ(with_commas(0), "0");
  EXPECT_EQ(with_commas(-999), "-999");
  EXPECT_EQ(with_commas(-100000), "-100,000");
  EXPECT_EQ(with_commas(power_of_two(70)), "1,180,591,620,717,411,303,424");
}

TEST(Digits, ALongNumberIsAPowerOnlyIfThatIsExact) {
  EXPECT_EQ(short_number(900000000), "900,000,000");
  EXPECT_EQ(short_number(power_of_two(100)), "2^100");
  EXPECT_EQ(short_number(power_of_two(100) + 1), "1.27e30");
  EXPECT_EQ(short_number(-parse_generations("10^30")), "-10^30");
  EXPECT_EQ(short_number(parse_generations("10^30") - 1), "1.00e30");
  EXPECT_EQ(short_number(3 * power_of_two(2000)), "3.44e602");
  EXPECT_EQ(short_number(12345, 4), "1.23e4");
}

}  // namespace
}  // namespace warplife
