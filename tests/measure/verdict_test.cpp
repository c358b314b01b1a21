#include "core/measure/verdict.hpp"

#include <gtest/gtest.h>

#include "cpu/engines.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::measure {
namespace {

constexpr HardwareLimits card{.bytes_per_second = 3e12,
                              .operations_per_second = 16e12,
                              .seconds_per_launch = 4e-6,
                              .seconds_between_kernels = 2e-6,
                              .seconds_between_early_kernels = 6e-7,
                              .cache_bytes = 5e7,
                              .cache_bytes_per_second = 6e12};

Measurement timed(double seconds, const Workload& work, std::optional<Seconds> queued = {}) {
  const Seconds time(seconds);
  return {.on_gpu = true,
          .timing = Timing{time, time, time, 5, 100},
          .workload = work,
          .queued = queued};
}

Verdict judge(double seconds, const Workload& work, std::optional<Seconds> queued = {}) {
  const Verdict found = verdict(timed(seconds, work, queued), card).value();
  const auto& [useful, repeated, waiting, idle] = found.time;
  EXPECT_NEAR(useful + repeated + waiting + idle, 1, 1e-12);
  EXPECT_GE(std::min({useful, repeated, waiting, idle}), -1e-12);
  return found;
}

TEST(Verdict, ItIsLaunchesOnlyWhereTheGpuIsIdle) {
  const Workload sixteen{.launches = 16, .bytes = 1e7, .operations = 1e8};
  const Verdict starved = judge(64e-6, sixteen, Seconds(48e-6));
  EXPECT_EQ(starved.bound, Bound::launches);
  EXPECT_DOUBLE_EQ(starved.time.idle, 0.75);
  EXPECT_DOUBLE_EQ(starved.share, 1);

  // Empty launches would take two thirds of this time, but the host makes them while a kernel runs.
  const Verdict hidden =
      judge(6e-6, {.launches = 1, .bytes = 1e6, .operations = 1.6e7, .repeated_operations = 3.2e7});
  EXPECT_EQ(hidden.bound, Bound::arithmetic);
  EXPECT_NEAR(judge(6e-6, {.launches = 1, .operations = 1e7, .launches_early = true}).time.idle,
              0.1, 1e-12);
}

TEST(Verdict, HalosKeepTheLogicBusyButAreNoShareOfItsLimit) {
  const Verdict found = judge(
      1e-4, {.launches = 1, .bytes = 1.2e8, .operations = 4.8e8, .repeated_operations = 9.6e8});
  EXPECT_EQ(found.bound, Bound::arithmetic);
  EXPECT_DOUBLE_EQ(found.share, 0.3);
  EXPECT_DOUBLE_EQ(found.time.useful, 0.3);
  EXPECT_DOUBLE_EQ(found.time.repeated, 0.6);
  EXPECT_NEAR(found.time.waiting, 0.08, 1e-12);
}

TEST(Verdict, TheBusiestLevelOfMemoryCounts) {
  const Verdict large = judge(1e-3, {.launches = 1, .bytes = 2.7e9, .operations = 8e9});
  EXPECT_EQ(large.bound, Bound::memory);
  EXPECT_EQ(large.busiest_memory, Memory::main);
  EXPECT_DOUBLE_EQ(large.share, 0.9);

  const Verdict cached = judge(1e-5, {.launches = 1, .bytes = 2.4e7, .operations = 1e6});
  EXPECT_EQ(cached.busiest_memory, Memory::shared_cache);
  EXPECT_DOUBLE_EQ(cached.share, 0.4);

  const Verdict scattered =
      judge(1e-3, {.launches = 1, .bytes = 8e7, .operations = 1e9, .cache_operations = 2e8});
  EXPECT_EQ(scattered.busiest_memory, Memory::first_cache);
  EXPECT_DOUBLE_EQ(scattered.share, 0.8);
  EXPECT_DOUBLE_EQ(scattered.time.useful, 0.01);
}

TEST(Verdict, FarFromEveryLimitItIsMemorysDelay) {
  const Verdict found = judge(1e-3, {.launches = 1, .bytes = 1.5e8, .operations = 2e9});
  EXPECT_EQ(found.bound, Bound::memory);
  EXPECT_TRUE(found.by_delay);
}

TEST(Verdict, UnknownArithmeticMayBeTheLimit) {
  EXPECT_FALSE(verdict(timed(1e-3, {}), card));
  EXPECT_FALSE(verdict(timed(1e-3, {.launches = 1, .bytes = 1.8e9}), card));
  EXPECT_EQ(judge(1e-3, {.launches = 1, .bytes = 2.7e9}).bound, Bound::memory);
}

TEST(Verdict, ACpuEngineIsHeldToItsOwnLimits) {
  for (const EngineInfo& info : for_life(cpu::engines())) {
    if (!info.dense()) continue;
    const std::unique_ptr<Engine> engine = make_engine(info, {{1100, 1000}}, {.threads = 2});
    engine->fill(whole(engine->spec().size), {0.4});
    const Bitmap before = engine->read(whole(engine->spec().size));
    Measurement result = timed(1e-3, engine->workload());
    result.on_gpu = false;
    EXPECT_FALSE(verdict(result, card));
    result.own_limits = engine->measure_own_limits();
    const Verdict found = verdict(result, std::nullopt).value();
    EXPECT_GT(std::min(found.memory, found.arithmetic), 0) << info.name;
    EXPECT_EQ(found.time.idle, 0);
    EXPECT_TRUE(engine->read(whole(engine->spec().size)) == before) << info.name;
  }
}

}  // namespace
}  // namespace warplife::measure
