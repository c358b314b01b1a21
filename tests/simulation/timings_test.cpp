// The engine list and the race, where the board is on hashlife or could be.
#include <gmock/gmock.h>

#include "core/simulation/figures.hpp"
#include "cpu/engines.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/simulation/timings.hpp"

namespace warplife {
namespace {

using namespace command;
using measure::Method;
using testing::HasSubstr;

Pattern blocks(const Int& apart) {
  return {.cells = Cells(block).blended(Cells(block, {apart, apart}), Blend::add)};
}

class TimingsTest : public testing::Test {
 protected:
  TimingsTest() { setup.lab.batch = Seconds(0.001); }

  SimulationSetup setup{.engines = cpu::engines()};
};

TEST_F(TimingsTest, BesideADenseEngineHashlifeSprintsOrShowsItsObstacle) {
  Driver sim(setup, SoupBoard{{{64, 32}}});
  const EngineStatus timed = row(all_timed(sim), "hashlife");
  ASSERT_TRUE(timed.timing);
  EXPECT_EQ(timed.measurement->method, Method::sprints);
  EXPECT_FALSE(timed.timing->stale);

  sim(Reshape{.size = Size{68, 32}});
  EXPECT_THAT(row(all_timed(sim), "hashlife").obstacle.value(), HasSubstr("powers of two"));
  EXPECT_EQ(sim(SelectEngine{"hashlife"}).engine().info->name, "cpu-simd");
  EXPECT_TRUE(said(sim, "powers of two"));
}

TEST_F(TimingsTest, OtherCellsHaveOnlyHashlifeTimedAgain) {
  setup.engine.name = "cpu-simd";
  Driver sim(setup, SoupBoard{{{64, 32}}});
  const Status before = all_timed(sim);
  sim(Clear{});
  const Status& after = sim.wait_for([&](const Status& now) {
    return row(now, "hashlife").measurement != row(before, "hashlife").measurement;
  });
  EXPECT_FALSE(row(after, "hashlife").timing->stale);
  EXPECT_EQ(row(after, "cpu-array").measurement, row(before, "cpu-array").measurement);

  const auto young = row(after, "hashlife").measurement;
  sim(Step{4096});
  sim.wait_for([&](const Status& now) { return row(now, "hashlife").measurement != young; });
}

TEST_F(TimingsTest, OnHashlifeItsFigureIsOfItsOwnStepsAndOthersGetTheBoardTheyWouldNeed) {
  setup.speed = 2;
  Driver sim(setup, blocks(500));
  const Status paused = all_timed(sim);
  ASSERT_EQ(paused.engine().info->name, "hashlife");
  EXPECT_FALSE(paused.engine().timing || paused.engine().wrong);
  EXPECT_EQ(row(paused, "cpu-simd").measurement->spec.size, (Size{768, 768}));
  EXPECT_TRUE(row(paused, "cpu-simd").timing);

  sim(command::Run{});
  const Status running =
      sim.wait_for([](const Status& now) { return now.engine().timing.has_value(); });
  EXPECT_EQ(running.engine().measurement->method, Method::own_steps);
  EXPECT_LT(running.engine().measurement->timing->generations_per_batch, 120);
  EXPECT_FALSE(sim(Pause{}).engine().timing->stale);
  EXPECT_TRUE(sim(OpenPattern{blocks(400)}).engine().timing->stale);

  sim(SelectEngine{"cpu-simd"});
  EXPECT_EQ(row(all_timed(sim), "hashlife").measurement->method, Method::sprints);
}

TEST_F(TimingsTest, AJumpTimesHashlife) {
  Driver sim(setup, blocks(400));
  EXPECT_FALSE(all_timed(sim).engine().timing);
  for (const Int& jump : {Int(1), Int(far - 1)}) {
    const Status status = sim(Step{jump});
    ASSERT_TRUE(status.engine().timing);
    EXPECT_EQ(status.engine().measurement->timing->generations_per_batch > 1000, jump > 1);
  }
}

TEST_F(TimingsTest, DenseEnginesThatCannotHoldTheCellsSayWhyAndAreNotTimed) {
  Driver sim(setup, blocks(power_of_two(100)));
  const EngineStatus simd = row(all_timed(sim), "cpu-simd");
  EXPECT_THAT(simd.obstacle.value(), HasSubstr("cells across"));
  EXPECT_EQ(simd.measurement, nullptr);
  EXPECT_EQ(sim(SelectEngine{"cpu-simd"}).engine().info->name, "hashlife");
  EXPECT_TRUE(said(sim, "cells across"));

  const Status raced = sim(Race{});
  EXPECT_EQ(raced.race->state, measure::Report::State::finished);
  EXPECT_TRUE(raced.race->results.back().timing);
  EXPECT_EQ(sim.live_cells(), blocks(power_of_two(100)).cells);
}

TEST_F(TimingsTest, AsATreeGrowsAFigureFromACropIsScaledAndNotTakenAgain) {
  const auto at = [&](const Int& apart) {
    const World world(setup.engines, {}, blocks(apart));
    return Conditions(world, world.extent());
  };
  const EngineInfo& info = find_engine(setup.engines, "cpu-simd");
  const Conditions small = at(10'000);
  const Conditions large = at(1'000'000);
  measure::Measurement found = measure::unmeasured(info, small.board);
  found.timing = measure::timing_of({Seconds(1)}, 1);
  Figures figures;
  figures.record(found, small);
  EXPECT_EQ(figures.find(info, large), nullptr);

  found.crop = Size{8192, 8192};
  figures.record(found, small);
  EXPECT_NE(figures.find(info, large), nullptr);
  EXPECT_EQ(figures.find(info, at(100)), nullptr);
  EngineStatus shown{std::make_shared<const EngineInfo>(info)};
  figures.report(large, shown);
  EXPECT_NEAR(shown.timing.value().ms_per_generation, 1e7, 2e5);
  EXPECT_FALSE(shown.timing->stale);
}

}  // namespace
}  // namespace warplife
