// The engine list with two engines that skip work, of which one is on the GPU and does not leap.
#include <gmock/gmock.h>

#include <thread>

#include "core/simulation/engine_list.hpp"
#include "core/simulation/figures.hpp"
#include "core/simulation/live_timings.hpp"
#include "cpu/engines.hpp"
#include "tests/measure/fake_tiles.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/simulation/timings.hpp"

namespace warplife {
namespace {

using namespace command;
using measure::Method;

class SkippingTimings : public testing::Test {
 protected:
  SkippingTimings() { setup.engines.push_back(fake_tiles(log)); }

  std::shared_ptr<TileLog> log = std::make_shared<TileLog>();
  SimulationSetup setup{.engines = table_with(std::make_shared<PretendGpu>()),
                        .engine = {"pretend"}};
  const SoupBoard soup{{{64, 64}}, {.density = 0.4}};
};

TEST_F(SkippingTimings, TheyAreListedAfterTheDenseEngines) {
  const EngineList list(setup.engines);
  std::vector<std::string> names;
  for (const size_t index : listed_order(list.rows())) names.push_back(list.table()[index].name);
  EXPECT_THAT(names, testing::ElementsAre("cpu-array", "cpu-simd", "pretend", "tiles", "hashlife"));
}

TEST_F(SkippingTimings, AtUnlimitedSpeedTheFigureFallsAsTheSoupSettles) {
  Driver sim(setup, soup);
  const Status young = all_timed(sim);
  EXPECT_EQ(row(young, "tiles").measurement->generation, 0);
  EXPECT_EQ(log->copies, 1);

  sim(command::Run{});
  const Status old = sim.wait_for(
      [](const Status& now) { return row(now, "tiles").measurement->generation > 500; });
  EXPECT_EQ(row(old, "tiles").measurement->method, Method::sprints);
  EXPECT_LT(row(old, "tiles").timing->ms_per_generation,
            row(young, "tiles").timing->ms_per_generation / 2);
  EXPECT_EQ(row(old, "hashlife").measurement, row(young, "hashlife").measurement);
}

TEST_F(SkippingTimings, APausedBoardHasBothTimedFromItsVeryGeneration) {
  Driver sim(setup, soup);
  all_timed(sim);
  sim(Step{3});
  sim.wait_for([](const Status& now) {
    return row(now, "tiles").measurement->generation == 3 &&
           row(now, "hashlife").measurement->generation == 3;
  });
  EXPECT_EQ(log->copies, 2);
}

TEST_F(SkippingTimings, TheOneThatRunsIsWarmAndTheOtherSprintsOnItsCells) {
  for (const auto& [running, other] :
       {std::pair{"tiles", "hashlife"}, std::pair{"hashlife", "tiles"}}) {
    setup.engine.name = "pretend";
    Driver sim(setup, soup);
    const Status before = all_timed(sim);
    sim(SelectEngine{running});
    sim(Step{24});
    sim(Step{24});
    const Status after = sim.wait_for(
        [name = other](const Status& now) { return row(now, name).measurement->generation == 48; });
    EXPECT_EQ(row(after, other).measurement->method, Method::sprints);
    EXPECT_EQ(after.engine().measurement->method, Method::own_steps);
    EXPECT_EQ(after.counts.index(), row(before, running).measurement->counts.index());
    EXPECT_NE(after.counts.index(), before.counts.index());
    for (const char* dense : {"cpu-array", "cpu-simd", "pretend"}) {
      EXPECT_EQ(row(after, dense).measurement, row(before, dense).measurement);
      EXPECT_FALSE(row(after, dense).timing.value().stale);
    }

    sim(SelectEngine{other});
    const EngineStatus left = row(all_timed(sim), running);
    EXPECT_EQ(left.measurement->method, Method::sprints) << "its warm figure is not kept";
    EXPECT_EQ(left.measurement->generation, 48);
  }
}

TEST_F(SkippingTimings, ARefusalStandsInPlaceOfAFigureUntilTheBoardThinsOut) {
  setup.engine.name = "hashlife";
  Driver sim(setup, Pattern{.cells = Cells::alive({0, 0, power_of_two(40), power_of_two(40)})});
  const EngineStatus refused = row(all_timed(sim), "tiles");
  EXPECT_EQ(refused.measurement->obstacle, "too crowded to time: over 2^21 alive");
  EXPECT_FALSE(refused.timing);

  sim(OpenPattern{{.cells = Cells(block)}});
  sim.wait_for([](const Status& now) { return row(now, "tiles").timing.has_value(); });
}

TEST_F(SkippingTimings, ARefusalToCopyIsDroppedOnceThatEngineRunsTheBoard) {
  const auto on = [&](const char* engine) {
    const World world(setup.engines, {engine}, soup);
    return Conditions(world, world.extent());
  };
  const EngineInfo& info = find_engine(setup.engines, "hashlife");
  measure::Measurement refused = measure::unmeasured(info, soup.spec);
  refused.obstacle = "too large to copy";
  Figures figures;
  figures.record(refused, on("pretend"));
  EXPECT_NE(figures.find(info, on("tiles")), nullptr);
  EXPECT_EQ(figures.find(info, on("hashlife")), nullptr);
}

TEST_F(SkippingTimings, ARefusalIsReviewedAfterASmallerChangeThanAFigure) {
  const World world(setup.engines, {"pretend"}, soup);
  const Conditions then(world, world.extent());
  Conditions thinner = then;
  thinner.population = then.population * 4 / 5;
  ++thinner.revision;
  const EngineInfo& info = find_engine(setup.engines, "hashlife");
  measure::Measurement found = measure::unmeasured(info, soup.spec);
  Figures figures;
  figures.record(found, then);
  EXPECT_FALSE(figures.of_other_cells(info, thinner));
  found.obstacle = "too crowded to time";
  figures.record(found, then);
  EXPECT_TRUE(figures.of_other_cells(info, thinner));
}

// A board on `auto`, whose only rival is the fake.
class DuringATrial : public testing::Test {
 protected:
  static EngineTable two_engines() {
    EngineTable table{find_engine(cpu::engines(), "cpu-simd"),
                      fake_tiles(std::make_shared<TileLog>())};
    table.back().guess = Guess{};
    return table;
  }

  void begin_trial() {
    world.set_demand({.hurry = Hurry::for_ever, .watched = true});
    const Instant deadline = clock_now() + Seconds(60);
    while (!world.engine_on_trial() && clock_now() < deadline) {
      if (world.engine() == nullptr) world.load(soup);
      world.advance_slice(1000, Seconds(1e-6));
    }
    ASSERT_TRUE(world.engine_on_trial());
  }

  void end_trial() { world.set_demand({.hurry = Hurry::none}); }

  Status tend(Pace pace) {
    Status status{.extent = world.extent()};
    timings.tend(world, status.extent, pace);
    list.report(status);
    timings.report(world, status);
    return status;
  }

  // Enough of them for a figure, each of a second a generation.
  double figure_after_slow_slices() {
    for (int slice = 0; slice < 3; ++slice) {
      timings.count_slice(world, {1, Seconds(1), true}, Pace::unlimited);
      std::this_thread::sleep_for(Seconds(0.21));
    }
    Status status{.extent = world.extent()};
    list.report(status);
    timings.report(world, status);
    return status.engines.front().timing.value().ms_per_generation;
  }

  std::atomic<int> phases = 0;
  const SoupBoard soup{{{256, 256}}};
  SimulationSetup setup{.mark_phase = [this](const char*) {
    ++phases;
    return nullptr;
  }};
  EngineList list{two_engines()};
  World world{list.table(), {}, soup};
  LiveTimings timings{setup, list, [] {}};
};

TEST_F(DuringATrial, NoEngineIsTimed) {
  begin_trial();
  tend(Pace::unlimited);
  timings.release();
  EXPECT_EQ(phases, 0);

  end_trial();
  tend(Pace::unlimited);
  timings.release();
  EXPECT_GT(phases, 0);
}

TEST_F(DuringATrial, NoSliceIsCounted) {
  const Instant deadline = clock_now() + Seconds(60);
  while (tend(Pace::paused).timings_pending && clock_now() < deadline) {
    std::this_thread::sleep_for(Seconds(0.001));
  }
  begin_trial();
  EXPECT_NE(figure_after_slow_slices(), 1000);
  end_trial();
  EXPECT_EQ(figure_after_slow_slices(), 1000);
}

}  // namespace
}  // namespace warplife
