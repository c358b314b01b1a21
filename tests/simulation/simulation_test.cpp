// The thread: commands, views, pacing and timings.
#include <thread>

#include "core/base/error.hpp"
#include "core/simulation/controller.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/simulation/timings.hpp"

namespace warplife {
namespace {

using namespace command;
using namespace std::chrono_literals;

class SimulationTest : public testing::Test {
 protected:
  SimulationSetup timed_setup() const {
    return {.engines = dense_table_with(gpu), .lab = {.batch = Seconds(1e-4), .batches = 1}};
  }

  void wait_until_hanging() const {
    while (!gpu->hanging) std::this_thread::sleep_for(1ms);
  }

  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(table_with(gpu));
};

TEST_F(SimulationTest, RefusesABadFirstBoardAtOnce) {
  setup.engine.name = "pretend";
  gpu->free_bytes = 10;
  EXPECT_THROW(Simulation(setup, small_soup), OutOfMemory);
}

TEST_F(SimulationTest, RunsAndPausesOnWholeGenerations) {
  setup.speed = 1000;
  Driver sim(setup, small_soup);
  sim.post(command::Run{});
  sim.wait_for([](const Status& status) { return status.generation >= 20; });
  const Status status = sim(Pause{});
  EXPECT_FALSE(status.running);
  const Bitmap expected = small_soup_after(to_int64(status.generation));
  EXPECT_EQ(sim.read(small_area), expected);
  EXPECT_EQ(status.extent.population, expected.live_cells().population);
  EXPECT_EQ(status.populations.back().generation, status.generation);
}

TEST_F(SimulationTest, SwitchingEnginesKeepsEveryCell) {
  Driver sim(setup, SoupBoard{{.size = {64, 32}}});
  Bitmap expected = soup_bitmap({64, 32}, {});
  for (const EngineInfo& info : setup.engines) {
    EXPECT_EQ(sim(SelectEngine{info.name}).engine().info->name, info.name);
    expected = oracle(expected, Edges::torus, Rule(), 5);
    sim(Step{5});
    EXPECT_EQ(sim.read(centred(expected.size())), expected);
  }
  EXPECT_EQ(sim(SelectEngine{"nonesuch"}).engine().info->name, "pretend");
  EXPECT_TRUE(said(sim, "no engine called nonesuch"));
}

TEST_F(SimulationTest, ViewsComeWithTheirPlace) {
  Driver sim(setup, SoupBoard{{.size = {10, 10}}, no_cells});
  sim(SetViews{{{{-2, -2, 4, 4}, 0}, {{-100, -100, 200, 200}, 2}, {{50, 50, 5, 5}, 0}}});
  const Status& status = sim(stamp({1, -2}, picture("o")));
  ASSERT_EQ(status.views.size(), 3);
  EXPECT_EQ(status.views[0].origin, (Place{-2, -2}));
  std::vector<Shade> expected(16);
  expected[3] = full_shade;
  EXPECT_EQ(status.views[0].image->shades(), expected);
  EXPECT_EQ(status.views[1].origin, (Place{-5, -5}));
  EXPECT_EQ(status.views[1].image->shades(), (std::vector<Shade>{0, 4096, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(status.views[2].image, nullptr);
}

TEST_F(SimulationTest, MakesNoViewsWhileNobodyTakesThem) {
  setup.speed = 2000;
  Driver sim(setup, small_soup);
  sim(SetViews{{{small_area, 0}}});
  sim(command::Run{});
  const int64_t views = gpu->views;
  const int64_t generations = gpu->generations;
  while (gpu->generations < generations + 200) std::this_thread::sleep_for(1ms);
  EXPECT_LE(gpu->views, views + 1);
}

TEST_F(SimulationTest, ACommandInterruptsASlowPass) {
  Driver sim(setup, small_soup);
  gpu->hangs = true;
  sim.post(command::Run{});
  wait_until_hanging();
  EXPECT_EQ(sim(Pause{}).generation, 0);
}

TEST_F(SimulationTest, ABurstOfEnginesMovesTheBoardOnlyToTheLast) {
  setup.engine.name = "cpu-simd";
  Mailbox mailbox([] {});
  Controller controller(setup, small_soup, mailbox);
  mailbox.post(SelectEngine{"pretend"});
  const uint64_t last = mailbox.post(SelectEngine{"cpu-array"});
  const std::jthread thread([&] { controller.run(); });
  while (mailbox.take_status()->commands_done < last) std::this_thread::sleep_for(1ms);
  mailbox.close();
  EXPECT_EQ(mailbox.take_status()->engine().info->name, "cpu-array");
  EXPECT_EQ(gpu->engines_made, 0);
}

TEST_F(SimulationTest, AnEditShowsBeforeTheNextSlowPassEnds) {
  Driver sim(setup, SoupBoard{{.size = {10, 10}}, no_cells});
  gpu->hangs = true;
  sim.post(command::Run{});
  wait_until_hanging();
  const Status& status = sim(stamp({0, 0}, glider));
  EXPECT_TRUE(status.running);
  EXPECT_EQ(status.extent.population, 5);
}

TEST_F(SimulationTest, SaysWhyALesserEngineTakesOver) {
  Driver sim(setup, small_soup);
  gpu->free_bytes = 5000;
  EXPECT_EQ(sim(Reshape{.size = Size{100, 100}}).engine().info->name, "cpu-simd");
  EXPECT_TRUE(said(sim, "pretend cannot run: a 100x100 board needs"));
  EXPECT_EQ(sim(Reshape{.size = Size{50, 50}}).engine().info->name, "pretend");
  EXPECT_TRUE(sim.toasts.empty());
}

TEST_F(SimulationTest, SaysNothingWhenANewBoardPrefersAnotherEngine) {
  Driver sim(setup, small_soup);
  const Cells wide = Cells(block).blended(Cells(block, {far, 0}), Blend::add);
  EXPECT_EQ(sim(OpenPattern{{.cells = wide}}).engine().info->name, "hashlife");
  EXPECT_EQ(sim(NewBoard{small_soup}).engine().info->name, "pretend");
  EXPECT_EQ(sim(Reshape{.edges = Edges::open}).engine().info->name, "hashlife");
  EXPECT_EQ(sim(NewBoard{{{{1100, 1100}, Edges::open}}}).engine().info->name, "pretend");
  EXPECT_TRUE(sim.toasts.empty());

  EXPECT_EQ(sim(stamp({far, far}, block)).engine().info->name, "hashlife");
  EXPECT_TRUE(said(sim, "pretend cannot run"));
}

TEST_F(SimulationTest, APinnedEngineWithTwoStatesOpensAHistoryFileWithoutItsMarks) {
  Bitmap cells({3, 1}, 3);
  cells.write_states(0, std::array<uint8_t, 3>{3, 4, 5});
  setup.engine.name = "cpu-array";
  Driver sim(setup, small_soup);
  EXPECT_EQ(sim(OpenPattern{{.cells = Cells(cells), .rule = Rule::history(Rule())}}).spec.rule,
            Rule());
  EXPECT_EQ(sim.read({0, 0, 3, 1}), picture("o.o"));
  EXPECT_TRUE(said(sim, "marks are dropped"));
}

TEST_F(SimulationTest, ClosingInterruptsASlowPass) {
  {
    Driver sim(setup, small_soup);
    gpu->hangs = true;
    sim.post(Step{});
    wait_until_hanging();
  }
  EXPECT_FALSE(gpu->hanging);
}

TEST_F(SimulationTest, ViewsOvertakeALongJourneyAndCancelEndsIt) {
  Driver sim(setup, small_soup);
  sim.post(GoTo{int64_t{1} << 60});
  sim.post(Step{int64_t{1} << 60});
  sim.post(Clear{});
  sim.post(SelectEngine{"cpu-array"});  // It is meant for the cleared board.
  sim.post(SetViews{{{small_area, 0}}});
  const Status& busy = sim.wait_for([](const Status& status) { return !status.views.empty(); });
  ASSERT_TRUE(busy.busy);
  EXPECT_EQ(busy.commands_done, 0);
  EXPECT_EQ(busy.engine().info->name, "pretend");
  EXPECT_EQ(sim(Cancel{}).engine().info->name, "cpu-array");
}

TEST_F(SimulationTest, AnEditAndItsUndoCostOnlyTheirArea) {
  Driver sim(setup, SoupBoard{{.size = {2000, 2000}}, no_cells});
  Paint diagonal;
  for (int64_t at = -999; at < 999; at += 3) diagonal.patches.emplace_back(glider, Place{at, at});
  EXPECT_EQ(sim(Apply{diagonal}).extent.population, 5 * 666);
  EXPECT_EQ(sim(Undo{}).extent.population, 0);
  EXPECT_LE(gpu->cells_written, 2 * 9 * 666);
}

TEST_F(SimulationTest, AnAddedRowIsListedLastAndIsNeverTheDefault) {
  Driver sim(setup, small_soup);
  EngineInfo added = pretend_engine(std::make_shared<PretendGpu>(), "mine");
  added.preference = Preference::everywhere(1000);
  EXPECT_EQ(sim(AddEngine{added}).engines.back().info->name, "mine");
  EXPECT_EQ(sim(Reshape{.edges = Edges::dead}).engine().info->name, "pretend");
  EXPECT_EQ(sim(NewBoard{{{{50, 50}}}}).engine().info->name, "pretend");
}

TEST_F(SimulationTest, ReplacingTheRunningRowSwapsTheEngine) {
  Driver sim(setup, small_soup);
  sim(Step{3});
  const auto second = std::make_shared<PretendGpu>();
  EXPECT_EQ(sim(AddEngine{pretend_engine(second)}).engines.size(), setup.engines.size());
  sim(Step{4});
  EXPECT_EQ(second->generations, 4);
  EXPECT_EQ(sim.read(small_area), small_soup_after(7));
}

TEST_F(SimulationTest, AReplacementThatCannotRunTheBoardChangesNothing) {
  Driver sim(setup, small_soup);
  sim(SelectEngine{"pretend"});
  EngineInfo too_hungry = pretend_engine(std::make_shared<PretendGpu>());
  too_hungry.bytes_needed = [](Size, const Rule&) { return ~uint64_t{0}; };
  sim(AddEngine{too_hungry});
  EXPECT_EQ(sim.toasts.size(), 1);
  const Status status = sim(Reshape{.size = Size{9, 7}});
  EXPECT_EQ(status.spec.size, (Size{9, 7}));
  EXPECT_EQ(status.engine().info->name, "pretend");
}

TEST_F(SimulationTest, TimesEveryEngineOnceAndThenRests) {
  SimulationSetup timed = timed_setup();
  timed.measure_limits = [] { return HardwareLimits{.bytes_per_second = 5}; };
  Driver sim(timed, small_soup);
  const Status status = all_timed(sim);
  for (const EngineStatus& row : status.engines) {
    ASSERT_TRUE(row.timing) << row.info->name;
    EXPECT_GT(row.timing->ms_per_generation, 0);
    EXPECT_FALSE(row.timing->stale || row.timing->cropped);
  }
  EXPECT_EQ(status.limits->bytes_per_second, 5);
  EXPECT_EQ(sim.read(small_area), small_soup_after(0));

  const int wakes = sim.wakes();
  const int64_t calls = gpu->calls;
  std::this_thread::sleep_for(500ms);
  EXPECT_EQ(sim.wakes(), wakes);
  EXPECT_EQ(gpu->calls, calls);
}

TEST_F(SimulationTest, FiguresGoStaleWithTheBoardAndAreRenewed) {
  Driver sim(timed_setup(), small_soup);
  all_timed(sim);
  gpu->hangs = true;
  EXPECT_TRUE(sim(Reshape{.size = Size{50, 50}}).engines[0].timing->stale);
  gpu->hangs = false;
  sim(Reshape{.size = Size{60, 50}});
  const Status& status = all_timed(sim);
  EXPECT_FALSE(status.engines[0].timing->stale);
  EXPECT_EQ(status.engines[0].measurement->spec.size, (Size{60, 50}));
}

TEST_F(SimulationTest, TheCurrentEngineIsTimedAllTheWhileAtAnySpeed) {
  for (const double speed : {1.0, unlimited_speed}) {
    SimulationSetup timed = timed_setup();
    timed.running = true;
    timed.speed = speed;
    Driver sim(timed, small_soup);
    const Status& status =
        sim.wait_for([](const Status& now) { return now.recent_ms.size() >= 3; });
    EXPECT_GT(status.engine().measurement->timing->generations_per_batch, 1);
  }
}

TEST_F(SimulationTest, AWrongEngineIsMarkedAndNotTimed) {
  gpu->wrong = true;
  Driver sim(timed_setup(), small_soup);
  const Status& status = all_timed(sim);
  EXPECT_TRUE(status.engine().wrong);
  EXPECT_FALSE(status.engine().timing);
}

TEST_F(SimulationTest, ARaceLeavesTheBoardAsItWas) {
  Driver sim(timed_setup(), small_soup);
  sim(Step{3});
  const Status status = sim(Race{});
  EXPECT_EQ(status.race->state, measure::Report::State::finished);
  EXPECT_EQ(status.race->results.size(), status.engines.size());
  EXPECT_EQ(status.generation, 3);
  EXPECT_EQ(sim.read(small_area), small_soup_after(3));
}

TEST_F(SimulationTest, ASweepCanBeCancelled) {
  Driver sim(setup, small_soup);
  gpu->hangs = true;
  sim.post(Sweep{});
  const Status& busy = sim.wait_for([](const Status& now) { return now.busy.has_value(); });
  EXPECT_EQ(busy.busy->activity, Activity::sweeping);
  wait_until_hanging();
  EXPECT_EQ(sim(Cancel{}).sweep->state, measure::Report::State::cancelled);
}

}  // namespace
}  // namespace warplife
