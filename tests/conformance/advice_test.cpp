#include "gpu/advice.hpp"

#include <gmock/gmock.h>

namespace warplife::gpu {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Advice, ACardThatTheToolkitDroppedIsSentToAnOlderOne) {
  EXPECT_EQ(missing_code_advice("GeForce GTX 1080", 61, 13000),
            "the GeForce GTX 1080 (sm_61) is too old for CUDA 13.0; build with CUDA 12: "
            "WARPLIFE_CONDA=1 ./run");
}

TEST(Advice, ACardThatTheToolkitKnowsIsBuiltFor) {
  EXPECT_THAT(missing_code_advice("GTX 1080", 61, 12040), HasSubstr("WARPLIFE_CUDA_ARCH=61 ./run"));
  EXPECT_THAT(missing_code_advice("T4", 75, 13000), HasSubstr("WARPLIFE_CUDA_ARCH=75 ./run"));
}

TEST(Advice, NoBuildIsSuggestedWhereNoneWouldHelp) {
  EXPECT_THAT(missing_code_advice("Tesla K80", 37, 12000), Not(HasSubstr("./run")));
  EXPECT_THAT(old_driver_advice(11040, 13000), Not(HasSubstr("./run")));
  EXPECT_THAT(old_driver_advice(12020, 13000), HasSubstr("WARPLIFE_CONDA=1 ./run"));
}

}  // namespace
}  // namespace warplife::gpu
