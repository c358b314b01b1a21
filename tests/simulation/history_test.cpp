// Undo, redo and rewind. The monkey checks long random sequences against a model as well.
#include "core/history/history.hpp"

#include "core/life/rules/text.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/random_edits.hpp"

namespace warplife {
namespace {

using namespace command;

const SoupBoard empty_board{{.size = {40, 30}}, no_cells};

class HistoryTest : public testing::Test {
 protected:
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(table_with(gpu));
};

TEST_F(HistoryTest, AnySequenceOfEditsAndStepsUndoesToTheStartAndRedoesToTheEnd) {
  for (uint64_t seed = 1; seed <= 24; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const BoardSpec spec{dice.size(50), static_cast<Edges>(seed % 4)};
    Driver sim(setup, SoupBoard{spec, dice.soup()});
    const Cells start = sim.live_cells();
    for (int action = 0; action < 12; ++action) {
      if (action > 0) sim.post(Step{dice.between(0, 20)});
      if (dice.one_in(8)) sim.post(Reshape{dice.size(50), static_cast<Edges>(dice.between(0, 3))});
      if (dice.one_in(12)) sim.post(RandomFill{dice.soup()});
      sim.post(Apply{dice.edit()});
    }
    const Cells end = sim.live_cells();
    const Int last_generation = sim.status().generation;

    while (!sim(Undo{}).history.undo.empty()) {
    }
    EXPECT_EQ(sim.status().generation, 0);
    EXPECT_EQ(sim.status().spec.edges, spec.edges);
    EXPECT_EQ(sim.live_cells(), start);

    while (!sim(Redo{}).history.redo.empty()) {
    }
    EXPECT_EQ(sim.status().generation, last_generation);
    EXPECT_EQ(sim.live_cells(), end);
    for (const Toast& toast : sim.toasts) {
      EXPECT_TRUE(tells_of_cropping(toast) || toast.text.ends_with("edge of the board"))
          << toast.text;
    }
  }
}

TEST_F(HistoryTest, AStrokeDrawnWhileRunningIsOneStep) {
  setup.running = true;
  setup.speed = 500;
  Driver sim(setup, empty_board);
  sim(stamp({-15, 0}, block, 1));
  for (int64_t x = -10; x < 10; x += 5) {
    const Int generation = sim(stamp({x, 0}, block, 2)).generation;
    sim.wait_for([&](const Status& now) { return now.generation > generation; });
  }
  EXPECT_EQ(sim(Undo{}).history.redo, "run");
  const Status& undone = sim(Undo{});
  EXPECT_FALSE(undone.running);
  EXPECT_EQ(undone.extent.population, 4);
  EXPECT_EQ(undone.history.redo, "drawing");
  EXPECT_EQ(sim(Redo{}).extent.population, 20);
}

TEST_F(HistoryTest, UndoTakesBackARunAloneAndRedoRunsItAgain) {
  Driver sim(setup, empty_board);
  sim(stamp({0, 0}, glider));
  sim(Step{3});
  sim(Step{5});
  sim(stamp({-12, 0}, block));
  EXPECT_EQ(sim(Step{4}).history.undo, "run");

  using Stop = std::pair<int, int>;  // A generation and a population.
  const auto reach = [&](const Command& command) {
    const Status& status = sim(command);
    return Stop(to_int64(status.generation), to_int64(status.extent.population));
  };
  for (const Stop& stop : {Stop{8, 9}, {8, 5}, {0, 5}, {0, 0}}) EXPECT_EQ(reach(Undo{}), stop);
  EXPECT_EQ(sim.status().history.undo, "");
  for (const Stop& stop : {Stop{0, 5}, {8, 5}, {8, 9}, {12, 9}}) EXPECT_EQ(reach(Redo{}), stop);
  EXPECT_EQ(sim.status().history.redo, "");

  EXPECT_TRUE(sim(Undo{}).unsaved);
  EXPECT_EQ(sim(stamp({-12, 5}, block)).history.redo, "");
}

TEST_F(HistoryTest, UndoAndResetPutTheSelectionBack) {
  const Box first{0, 0, 3, 3};
  const Box second{5, 5, 2, 2};
  Driver sim(setup, empty_board);
  sim(stamp({0, 0}, glider));
  for (const Command& back : std::vector<Command>{Reset{}, Undo{}}) {
    sim(Select{first});
    sim(Step{4});
    sim(Select{second});
    sim(Step{4});
    const uint64_t carries = sim.status().history.traces.carries;
    EXPECT_GT(sim(back).history.traces.carries, carries);
    EXPECT_EQ(sim.status().history.traces.carried_to, first);
  }
  EXPECT_EQ(sim(Undo{}).history.traces.carried_to, std::nullopt);
}

TEST_F(HistoryTest, UndoReturnsToTheEditsGeneration) {
  Driver sim(setup, small_soup);
  sim(Step{9});
  sim(Apply{InvertArea{{-5, -5, 10, 10}}});
  sim(Step{30});
  sim(Undo{});
  EXPECT_EQ(sim(Undo{}).generation, 9);
  EXPECT_EQ(sim.read(small_area), small_soup_after(9));
  sim(Step{4});
  EXPECT_EQ(sim.read(small_area), small_soup_after(13));
}

TEST_F(HistoryTest, ClearAndOpenCanBeUndone) {
  Driver sim(setup, small_soup);
  sim(Step{5});
  EXPECT_EQ(sim(Clear{}).extent.population, 0);
  sim(OpenPattern{{.cells = Cells(glider), .generation = 70, .description = {.name = "Glider"}}});
  EXPECT_EQ(sim.status().description->name, "Glider");
  EXPECT_EQ(sim(Step{-5}).generation, 70);
  EXPECT_EQ(sim(Undo{}).spec, small_soup.spec);
  EXPECT_EQ(sim(Undo{}).generation, 5);
  EXPECT_EQ(sim.read(small_area), small_soup_after(5));
}

TEST_F(HistoryTest, EditsReplayAfterARewind) {
  Driver sim(setup, empty_board);
  sim(Step{10});
  sim(stamp({0, 0}, block));
  sim(Step{10});
  const Status& rewound = sim(GoTo{9});
  EXPECT_EQ(rewound.extent.population, 0);
  EXPECT_EQ(rewound.history.latest, 20);
  EXPECT_EQ(sim(Step{1}).extent.population, 4);

  sim(GoTo{3});
  sim.post(command::Run{});
  sim.wait_for([](const Status& now) { return now.generation > 10; });
  EXPECT_EQ(sim(Pause{}).extent.population, 4);
}

TEST_F(HistoryTest, AnEditInThePastStartsANewFuture) {
  Driver sim(setup, empty_board);
  sim(Step{10});
  sim(stamp({0, 0}, block));
  sim(GoTo{5});
  EXPECT_EQ(sim(stamp({9, 9}, block)).history.latest, 5);
  sim(GoTo{20});
  EXPECT_EQ(sim.live_cells(), Cells(block, Point{9, 9}));
}

TEST_F(HistoryTest, ResetKeepsWhatWasDrawnBeforeTheStart) {
  Driver sim(setup, empty_board);
  sim(stamp({0, 0}, glider));
  sim(Step{8});
  sim(stamp({-12, 0}, block));
  EXPECT_EQ(sim(Reset{}).generation, 0);
  EXPECT_EQ(sim.live_cells(), Cells(glider, Point{0, 0}));
  EXPECT_EQ(sim(Step{12}).extent.population, 5);
  EXPECT_EQ(sim(Redo{}).extent.population, 9);
}

TEST_F(HistoryTest, ASoupIsKeptAsItsRecipe) {
  Driver sim(setup, SoupBoard{{.size = {2000, 2000}}});
  const Int population = sim.status().extent.population;
  sim(Clear{});
  EXPECT_EQ(sim(Undo{}).extent.population, population);
  EXPECT_LT(sim.status().history.bytes, 4096);
  EXPECT_EQ(gpu->cells_read, 0);
}

TEST_F(HistoryTest, SteppingBackReplaysOnlyFromTheLastCheckpoint) {
  gpu->lazy = true;
  Driver sim(setup, Pattern{.cells = Cells(block), .grid = Grid{{9, 9}}});
  sim(GoTo{600});
  gpu->generations = 0;
  EXPECT_EQ(sim(Step{-1}).generation, 599);
  EXPECT_LT(gpu->generations, 300);
}

TEST_F(HistoryTest, ALargeGpuBoardIsCheckpointedFromACopy) {
  const SoupBoard board{{.size = {4500, 4100}}};
  Driver sim(setup, board);
  sim.post(command::Run{});
  sim.wait_for([](const Status& now) { return now.history.bytes > (2 << 20); });
  EXPECT_GE(gpu->engines_made, 2);
  const Int generation = sim(Pause{}).generation;
  const Cells expected = sim.live_cells();
  sim(Step{1});
  gpu->generations = 0;
  sim(Step{-1});
  EXPECT_LT(gpu->generations.load(), generation);
  EXPECT_EQ(sim.live_cells(), expected);
}

TEST_F(HistoryTest, UndoBorrowsAnEngineForARuleThatTheUsersCannotRun) {
  Driver sim(setup, SoupBoard{{{40, 30}, Edges::torus, parse_rule("B2-a/S12")}});
  sim(Reshape{.rule = Rule()});
  sim(SelectEngine{"pretend"});
  sim(Step{5});
  EXPECT_EQ(sim(Step{-1}).engine().info->name, "pretend");
  EXPECT_TRUE(sim.toasts.empty());
  sim(Undo{});
  EXPECT_EQ(sim(Undo{}).spec.rule, parse_rule("B2-a/S12"));
  EXPECT_TRUE(said(sim, "cpu-simd takes over"));
}

TEST_F(HistoryTest, BeyondTheBudgetADestructiveActionAsksFirst) {
  setup.history_budget = 20000;
  const Pattern large{.cells = Cells(soup_bitmap({600, 600}, {}), {-300, -300}),
                      .grid = Grid{{600, 600}}};
  Driver sim(setup, large);
  const Status stepped = sim(Step{3});
  EXPECT_FALSE(stepped.history.keeps_checkpoints);
  EXPECT_EQ(stepped.history.earliest, 3);
  EXPECT_EQ(sim(Step{-1}).generation, 3);

  for (const bool yes : {false, true}) {
    EXPECT_EQ(sim(Clear{}).extent, stepped.extent);
    ASSERT_EQ(sim.questions.size(), 1);
    const uint64_t question = std::exchange(sim.questions, {})[0].id;
    EXPECT_EQ(sim(Answer{question, yes}).extent, yes ? Extent{} : stepped.extent);
  }
  EXPECT_EQ(sim.status().history.undo, "");
  EXPECT_EQ(sim(Undo{}).extent.population, 0);
}

TEST_F(HistoryTest, WhatWasNotAskedAboutCanAlwaysBeUndone) {
  setup.history_budget = 20000;
  Dice dice(5);
  Driver sim(setup, small_soup);
  int asked = 0;
  for (int action = 0; action < 150; ++action) {
    sim(Step{dice.between(0, 2)});
    const Cells before = sim.live_cells();
    sim.toasts.clear();
    sim(dice.one_in(20) ? Command(RandomFill{dice.soup()}) : Apply{dice.edit()});
    if (said(sim, "beyond the edge")) continue;
    if (!sim.questions.empty()) {
      sim(Answer{std::exchange(sim.questions, {})[0].id, true});
      EXPECT_LE(sim.status().history.bytes, 20000);
      ++asked;
      continue;
    }
    EXPECT_LE(sim.status().history.bytes, 20000);
    sim(Undo{});
    ASSERT_EQ(sim.live_cells(), before) << action;
    sim(Redo{});
  }
  EXPECT_GT(asked, 0);
  EXPECT_LT(asked, 40);
}

SharedStart snapshot(int64_t generation) {
  return std::make_shared<const Start>(
      Pattern{.cells = Cells(Bitmap({640, 128})), .generation = generation});
}

TEST(History, ThinsThePastWithinItsBudget) {
  History history(snapshot(0), 220000);
  for (int64_t generation = 1; generation <= 5000; ++generation) {
    history.keep({{0, generation}, snapshot(generation)}, 0, {0, generation});
    ASSERT_LE(history.bytes(), history.budget());
  }
  for (int64_t age = 0; age <= 5000; ++age) {
    const Int replay = 5000 - age - history.latest_before({0, 5000 - age})->moment.generation;
    ASSERT_LE(replay, 2 * age) << age;
  }
}

TEST(History, IgnoresACheckpointOfAFutureThatWasDropped) {
  History history(snapshot(0), 1 << 20);
  history.record(0, {.change = Edit(FillArea{})});
  const uint64_t serial = history.lineage(1).serial;
  history.record(0, {.change = Edit(InvertArea{})});
  history.keep({{1, 5}, snapshot(5)}, serial, {1, 9});
  EXPECT_EQ(history.latest_before({1, 9})->moment, Moment{});
}

}  // namespace
}  // namespace warplife
