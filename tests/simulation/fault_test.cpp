// The GPU running out of memory or failing for good, at every call that it gets.
#include "tests/simulation/fixtures.hpp"
#include "tests/simulation/timings.hpp"

namespace warplife {
namespace {

using namespace command;

// The commands that change a board, or its engine, in one go.
std::vector<Command> changes() {
  return {Apply{Paint{{Cells(glider), Cells(block, {9, 9})}, Blend::toggle}},
          Apply{MoveArea{{-9, -9, 12, 12}, {4, 5}}},
          Apply{TurnBoard{}},
          Reshape{.size = Size{50, 20}},
          Reshape{.edges = Edges::open},
          RandomFill{{.seed = 3}},
          OpenPattern{{.cells = Cells(glider), .grid = Grid{small_soup.spec.size}}},
          OpenPattern{{.cells = Cells(glider)}},
          SetEngineOptions{{.threads = 2}}};
}

class FaultTest : public testing::Test {
 protected:
  // Runs each change with a fault at its first call to the GPU, then its second, and so on. The
  // board must then be as it was, or as the change makes it.
  void inject_everywhere(std::atomic<int> PretendGpu::* countdown, std::string_view message,
                         std::string_view engine) {
    for (const Command& change : changes()) {
      Driver unharmed(quiet_setup(dense_table_with(std::make_shared<PretendGpu>())), small_soup);
      const Cells before = (unharmed(Step{6}), unharmed.live_cells());
      const Cells after = (unharmed(change), unharmed.live_cells());
      for (int call = 0;; ++call) {
        SCOPED_TRACE(testing::Message() << "command " << change.index() << ", call " << call);
        const auto faulty = std::make_shared<PretendGpu>();
        Driver sim(quiet_setup(dense_table_with(faulty)), small_soup);
        sim(Step{6});
        (*faulty).*countdown = call;
        sim(change);
        if (((*faulty).*countdown).exchange(-1) >= 0) {
          EXPECT_GT(call, 0) << "the change never called the GPU, so no fault was tried";
          break;
        }
        std::erase_if(sim.toasts, tells_of_cropping);
        EXPECT_TRUE(said(sim, message));
        EXPECT_EQ(sim.status().engine().info->name, engine);
        const bool made = sim.status().history.undo != "run";
        EXPECT_EQ(sim.live_cells(), made ? after : before);
      }
    }
  }

  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(dense_table_with(gpu));
};

TEST_F(FaultTest, RunningOutOfMemoryKeepsTheBoardAndTheEngine) {
  inject_everywhere(&PretendGpu::calls_until_out_of_memory, "out of GPU memory", "pretend");
}

TEST_F(FaultTest, AfterTheDeviceIsLostTheCpuCarriesOn) {
  inject_everywhere(&PretendGpu::calls_until_lost, "an illegal address", "cpu-simd");
}

TEST_F(FaultTest, AnEngineThatCannotBeAllocatedIsNotSwitchedTo) {
  setup.engine.name = "cpu-array";
  Driver sim(setup, small_soup);
  gpu->allocation_fails = true;
  EXPECT_EQ(sim(SelectEngine{"pretend"}).engine().info->name, "cpu-array");
  EXPECT_TRUE(said(sim, "out of GPU memory"));
  EXPECT_EQ(sim.read(small_area), small_soup_after(0));
}

TEST_F(FaultTest, AnOpenBoardPausesAtItsBudgetAndSaysSo) {
  const Rule spreads(LifeLike{.birth = 0b10});
  Driver sim(setup, Pattern{.cells = Cells(block), .rule = spreads});
  gpu->free_bytes = 1 << 20;
  sim.post(command::Run{});
  sim.wait_for([&](const Status& now) { return !sim.toasts.empty() && !now.running; });
  EXPECT_TRUE(said(sim, "cannot grow"));
  EXPECT_EQ(sim.settle().extent.bounds.width, 2 + 2 * sim.status().generation);
}

TEST_F(FaultTest, ARunningBoardGoesOnRunningAfterTheDeviceIsLost) {
  setup.engine.name = "pretend";
  setup.speed = 1000;
  Driver sim(setup, small_soup);
  gpu->calls_until_lost = 10;
  sim.post(command::Run{});
  sim.wait_for([&](const Status&) { return !sim.toasts.empty(); });
  EXPECT_TRUE(said(sim, "cpu-simd carries on"));
  sim.wait_for([&](const Status& now) { return now.generation > gpu->generations + 10; });
  const Status status = sim(Pause{});
  EXPECT_EQ(status.engines.back().obstacle, "the GPU failed");
  EXPECT_EQ(sim.read(small_area), small_soup_after(to_int64(status.generation)));
}

TEST_F(FaultTest, ALongRunGoesBackToItsCheckpointAndKeepsItsEdits) {
  gpu->wrong = true;  // Right for still lifes, and far faster than the CPU.
  Driver sim(setup, Pattern{.cells = Cells(block), .grid = Grid{{1000, 1000}}});
  sim(Step{1000000});
  sim(stamp({9, 9}, block));
  gpu->lost = true;
  const Status& status = sim(Step{1});
  EXPECT_TRUE(said(sim, "It had reached 1,000,000"));
  EXPECT_LT(status.generation, 1000000);
  EXPECT_EQ(status.history.latest, 1000000);
  EXPECT_EQ(status.history.undo, "drawing");
}

TEST_F(FaultTest, ABoardWithNoCheckpointIsReportedLost) {
  setup.history_budget = 2000;
  Driver sim(setup, Pattern{.cells = Cells(soup_bitmap({200, 200}, {}))});
  gpu->lost = true;
  EXPECT_EQ(sim(Step{1}).extent.population, 0);
  EXPECT_TRUE(said(sim, "the board is lost"));
  EXPECT_EQ(sim(stamp({0, 0}, block)).extent.population, 4);
}

TEST_F(FaultTest, ALossDuringTimingOrARaceIsSurvived) {
  for (const char* engine : {"cpu-array", "pretend"}) {
    for (const bool racing : {false, true}) {
      const auto faulty = std::make_shared<PretendGpu>();
      Driver sim({.engines = dense_table_with(faulty),
                  .engine = {engine},
                  .live_timings = !racing,
                  .lab = {.batch = Seconds(1e-4), .batches = 1}},
                 small_soup);
      all_timed(sim);
      faulty->calls_until_lost = 6;
      sim(racing ? Command(Race{}) : Reshape{.edges = Edges::dead});
      sim.wait_for([&](const Status& now) { return !sim.toasts.empty() && !now.timings_pending; });
      EXPECT_TRUE(said(sim, "The GPU failed"));
      EXPECT_EQ(sim.read(small_area), small_soup_after(0));
    }
  }
}

}  // namespace
}  // namespace warplife
