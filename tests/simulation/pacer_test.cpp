// Pacing and slicing, on a pretend clock.
#include "core/simulation/pacer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "core/life/dense/slicer.hpp"

namespace warplife {
namespace {

using namespace std::chrono_literals;

// What was handed out, to an engine that takes no time and does at most `longest` of each.
std::vector<Int> steps_in(Seconds time, Pacer& pacer, const Int& longest = power_of_two(1024)) {
  const Instant start(Seconds(100));
  std::vector<Int> steps;
  pacer.start(start);
  for (Instant now = start; now < start + time; now = std::max(now, pacer.next_due()) + 1us) {
    const Int due = pacer.due(now);
    if (due == 0) continue;
    pacer.ran({std::min(due, longest)}, now);
    steps.push_back(due);
  }
  return steps;
}

Pacer leaping_pacer(double speed) {
  Pacer pacer(speed);
  pacer.change_engine(true);
  return pacer;
}

TEST(Pacer, KeepsTheSpeedAskedFor) {
  for (const double speed : {1.0, 7.0, 60.0, 999.0, 1e6, 1e30, 0x1p1000}) {
    for (Pacer pacer : {Pacer(speed), leaping_pacer(speed)}) {
      const std::vector<Int> steps = steps_in(10s, pacer);
      const Int total = std::accumulate(steps.begin(), steps.end(), Int(0));
      EXPECT_NEAR(to_double(total), 10 * speed, 1 + speed / 30);
      EXPECT_NEAR(pacer.achieved(), speed, speed / 20);
    }
  }
}

TEST(Pacer, DoesNotRushAfterAHoldUp) {
  Pacer pacer(100);
  pacer.start(Instant(Seconds(5)));
  EXPECT_EQ(pacer.due(Instant(Seconds(500))), 10);
}

TEST(Pacer, LeapsByOnePowerOfTwoAboutOnceAFrame) {
  for (const auto& [speed, exponent] :
       {std::pair(60.0, 0), {100.0, 1}, {1e6, 14}, {0x1p1000, 994}, {0x1p1023, 1014}}) {
    Pacer pacer = leaping_pacer(speed);
    const std::vector<Int> steps = steps_in(1s, pacer);
    EXPECT_EQ(steps, std::vector(steps.size(), power_of_two(exponent)));
    EXPECT_NEAR(steps.size(), 48, 17);
  }
}

TEST(Pacer, AtUnlimitedSpeedTheStepDoublesAFewTimesASecond) {
  Pacer pacer = leaping_pacer(unlimited_speed);
  const std::vector<Int> steps = steps_in(10s, pacer);
  EXPECT_EQ(steps.front(), 1);
  EXPECT_NEAR(bit_width(steps.back()), 39, 2);
  EXPECT_NEAR(steps.size(), 640, 2);

  pacer.limit_doubling(1000);
  EXPECT_EQ(pacer.step(), 512);
  pacer.set_speed(60);
  pacer.set_speed(unlimited_speed);
  EXPECT_EQ(pacer.step(), 1);
}

TEST(Pacer, TheStepStopsDoublingWhenTheEngineFallsBehind) {
  Pacer pacer = leaping_pacer(unlimited_speed);
  EXPECT_EQ(steps_in(10s, pacer, 64).back(), 128);
}

// An engine that takes `each` for a generation, in slices of at most 10 ms. Returns when it ended.
Instant run_for(Seconds time, Pacer& pacer, Instant start, Seconds each) {
  Instant now = start;
  while (now < start + time) {
    now = std::max(now, pacer.next_due()) + 1us;
    const Int done = std::min<Int>(pacer.due(now), std::max(10ms / each, 1.0));
    now += each * to_double(done);
    pacer.ran({done, each * to_double(done)}, now);
  }
  return now;
}

TEST(Pacer, IsBehindOnlyWhileTheEngineIsTooSlow) {
  Instant now(Seconds(100));
  Pacer pacer(1000);
  pacer.start(now);
  now = run_for(5s, pacer, now, 0.9ms);
  EXPECT_FALSE(pacer.behind());
  now = run_for(2s, pacer, now, 2ms);
  EXPECT_TRUE(pacer.behind());
  run_for(1s, pacer, now, 0.1ms);
  EXPECT_FALSE(pacer.behind());
  pacer.set_speed(unlimited_speed);
  EXPECT_TRUE(pacer.behind());
}

TEST(Pacer, AnEngineThatLeapsIsBehindOnceItsStepStopsDoubling) {
  const Instant start(Seconds(100));
  Pacer pacer = leaping_pacer(unlimited_speed);
  pacer.start(start);
  const Instant now = run_for(2s, pacer, start, 30us);
  EXPECT_FALSE(pacer.behind());
  run_for(3s, pacer, now, 30us);
  EXPECT_TRUE(pacer.behind());
}

TEST(Pacer, IsNotBehindForAHiccupOrForOtherWork) {
  Instant now(Seconds(100));
  Pacer pacer(1000);
  pacer.start(now);
  for (int round = 0; round < 10; ++round) {
    now = run_for(1s, pacer, run_for(1ms, pacer, now, 3s), 0.1ms);
    EXPECT_FALSE(pacer.behind());
  }
  for (int round = 0; round < 10; ++round) {
    now = run_for(0.1s, pacer, now + 1s, 0.1ms);
    EXPECT_FALSE(pacer.behind());
  }
}

TEST(Pacer, AnEngineThatLeapsTakesUpThePaceOfTheLast) {
  // The first is too short for an average.
  for (const Seconds time : {0.1s, 2.0s}) {
    const Instant start(Seconds(100));
    Pacer pacer(unlimited_speed);
    pacer.start(start);
    run_for(time, pacer, start, 10us);
    EXPECT_EQ(pacer.step(), 1);
    pacer.change_engine(true, 4);
    EXPECT_EQ(pacer.step(), 8192);  // 64 of them a second are just over 4 times 100,000.
  }
}

TEST(Pacer, ASleepingBoardSpeedsUpAsALeapingOneDoes) {
  Pacer pacer(unlimited_speed);
  const std::vector<Int> steps = steps_in(2s, pacer);
  EXPECT_EQ(steps.front(), power_of_two(20));
  EXPECT_NEAR(bit_width(steps.back()), 28, 1);
  EXPECT_NEAR(steps.size(), 128, 2);
}

constexpr Seconds budget = 3ms;

TEST(Slicer, SettlesOnAFewMillisecondsOfWholePasses) {
  struct Case {
    int pass;
    Seconds generation;
  };
  for (const auto [pass, generation] : {Case{64, 0.1us}, Case{8, 75us}, Case{1, 1ms}}) {
    Slicer slicer;
    for (int slice = 0; slice < 10; ++slice) {
      const int64_t count = slicer.generations(budget, pass);
      slicer.ran(count, 20us + count * generation, budget);
    }
    EXPECT_EQ(slicer.generations(budget, pass) % pass, 0);
    EXPECT_NEAR((slicer.generations(budget, pass) * generation).count(), 0.003, 0.001);
  }
}

TEST(Slicer, RunsOnePassOfASlowEngine) {
  Slicer slicer;
  slicer.ran(4, 2s, budget);
  EXPECT_EQ(slicer.generations(budget, 4), 4);
}

}  // namespace
}  // namespace warplife
