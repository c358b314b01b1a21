#include "app/commands/engines.hpp"

#include <gmock/gmock.h>

#include "app/commands/bench.hpp"
#include "app/machine/engine_table.hpp"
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

TEST(Engines, EveryLabelIsExplainedOnce) {
  const EngineTable engines = builtin_engines();
  testing::internal::CaptureStdout();
  list_engines({}, engines);
  const std::string text = testing::internal::GetCapturedStdout();
  // The key comes after the list, where `ranged` is also an engine's name.
  const std::string key = text.substr(text.find("\n\n"));
  for (const EngineInfo& info : engines) {
    const std::string start = "\n" + std::string(info.rules.label) + " ";
    EXPECT_THAT(key, testing::ContainsRegex(start + " +[A-Z3]"));
    EXPECT_EQ(key.find(start), key.rfind(start)) << start;
  }
}

TEST(Engines, BenchLeavesOutThoseOfAnotherFamily) {
  const auto has = [](const char* rule, const char* name) {
    return std::ranges::count(engines_for(parse_rule(rule), cpu::engines()), name,
                              &EngineInfo::name) > 0;
  };
  EXPECT_FALSE(has("B3/S23", "cpu-lookup"));
  EXPECT_TRUE(has("B2-a/S12", "cpu-array"));  // It is told why it cannot.
  EXPECT_TRUE(has("/2/3", "cpu-lookup"));
  EXPECT_FALSE(has("/2/3", "cpu-simd"));
}

}  // namespace
}  // namespace warplife
