// Journeys that a change of engine comes before, or in the middle of.
#include <gmock/gmock.h>

#include "core/history/timeline.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

using namespace command;

class EngineChange : public testing::Test {
 protected:
  EngineChange() { setup.engine.name = "hashlife"; }

  static Cells glider_at(const Int& generation) {
    return Cells(glider, {generation / 4, generation / 4});
  }

  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(table_with(gpu));
  const Pattern lone_glider{.cells = glider_at(0)};
};

TEST_F(EngineChange, LeavingHashlifeLeavesACheckpoint) {
  Driver sim(setup, lone_glider);
  sim(GoTo{far});
  sim(SelectEngine{"pretend"});
  sim(Step{});
  sim(stamp({far / 4 + 20, far / 4}, block));
  EXPECT_EQ(sim(Step{-1}).engine().info->name, "pretend");
  EXPECT_EQ(sim.live_cells(), glider_at(far));
  EXPECT_EQ(gpu->generations, 1);
}

TEST_F(EngineChange, AReplayOfLeapsBorrowsHashlifeAndGivesTheEngineBack) {
  const Pattern on_a_torus{.cells = glider_at(0), .grid = Grid{{256, 256}}};
  for (const Pattern& start : {lone_glider, on_a_torus}) {
    Driver sim(setup, start);
    sim(GoTo{far});
    sim(SelectEngine{"pretend"});
    for (const Int& generation : {Int(far - 1024), Int(far / 2), Int(0), Int(far + 1024)}) {
      const Status status = sim(GoTo{generation});
      EXPECT_EQ(status.generation, generation);
      EXPECT_EQ(status.engine().info->name, "pretend");
      EXPECT_EQ(sim.live_cells(), glider_at(start.grid ? 0 : generation));
    }
    EXPECT_TRUE(sim.toasts.empty());
  }
}

TEST_F(EngineChange, GenerationsThatWereNotLeaptStayWithTheUsersEngine) {
  Timeline timeline(setup.engines, setup.engine, std::make_shared<const Start>(lone_glider),
                    1 << 20, [](Severity, const std::string& text) { ADD_FAILURE() << text; });
  const auto travel = [&](const Int& generation) {
    for (timeline.go_to(generation); timeline.destination();) {
      const bool beyond = timeline.now().generation >= far;
      timeline.advance(2 * far, Seconds(0.001), {});
      if (beyond) {
        ASSERT_EQ(timeline.world().engine_info().name, "pretend");
      }
    }
  };
  travel(far);
  timeline.switch_engine({"pretend"});
  travel(0);
  travel(far + 400);
  EXPECT_GE(gpu->generations, 400);
  EXPECT_EQ(timeline.world().pattern().cells, glider_at(far + 400));
}

TEST_F(EngineChange, ALongJumpSuggestsHashlifeAndGoesOnWithIt) {
  setup.engine.name = "pretend";
  Driver sim(setup, lone_glider);
  sim.post(GoTo{far});
  sim.post(Step{far});
  sim.wait_for([](const Status& now) {
    return now.busy && now.busy->text.find("hashlife may be far quicker") != std::string::npos;
  });
  EXPECT_EQ(sim(SelectEngine{"hashlife"}).generation, 2 * far);
  EXPECT_EQ(sim.live_cells(), glider_at(2 * far));
}

TEST_F(EngineChange, ThinningSparesTheCheckpointThatHoldsTheEditsAhead) {
  const auto start = std::make_shared<const Start>(lone_glider);
  History history(start, 1 << 30);
  history.record(0, {.change = Edit(InvertArea{{0, 0, 1, 1}}), .generation = far});
  history.keep({{1, far}, start}, history.lineage(1).serial, {1, far});
  for (int generation = 1; generation < 2000; ++generation) {
    history.keep({{0, generation}, start}, history.lineage(0).serial, {0, generation});
  }
  EXPECT_NE(history.latest_with(1), nullptr);
}

TEST_F(EngineChange, ABoardIsTooLargeForCheckpointsOnlyWhileItHasTheCells) {
  setup.history_budget = 100'000;
  const Box area{100, 100, 1024, 1024};
  for (const Command& shrink : std::vector<Command>{Undo{}, Apply{FillArea{area}, 2}}) {
    Driver sim(setup, lone_glider);
    sim(Apply{FillArea{area, Soup{}}, 1});
    sim(Step{});
    // Leaving hashlife tries a checkpoint.
    sim(SelectEngine{"pretend"});
    EXPECT_FALSE(sim(SelectEngine{"hashlife"}).history.keeps_checkpoints);
    if (std::holds_alternative<Undo>(shrink)) {
      EXPECT_FALSE(sim(Undo{}).history.keeps_checkpoints);  // That was only the run.
    }
    EXPECT_TRUE(sim(shrink).history.keeps_checkpoints);
  }
}

}  // namespace
}  // namespace warplife
