#include "app/commands/engines.hpp"

#include <gmock/gmock.h>

#include "cpu/engines.hpp"

namespace warplife {
namespace {

TEST(Engines, NoRulesAreClaimedForOneThatWasNotBuilt) {
  EngineTable engines = cpu::engines();
  engines.push_back({.name = "absent", .processor = {.unavailable = [] { return "no CUDA"; }}});
  testing::internal::CaptureStdout();
  list_engines({}, engines);
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              testing::ContainsRegex("cpu-array +Life-like .*cpu-simd +any .*absent +unknown "));
}

}  // namespace
}  // namespace warplife
