// Edits, travel and running where places and generations pass 64 bits.
#include "tests/simulation/fixtures.hpp"
#include "tests/support/random_edits.hpp"

namespace warplife {
namespace {

using namespace command;

Cells both(const Cells& one, const Cells& other) { return one.blended(other, Blend::add); }

// The gun and its stream gain a glider in each period.
Int gun_population(const Int& generation) {
  const int64_t young = 60 + modulo(generation, 30);
  return oracle_on_plane(Cells(gosper_gun), Rule(), young).population() +
         (generation - young) / 30 * 5;
}

class FarOut : public testing::Test {
 protected:
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(table_with(gpu));
  const Cells pair = both(Cells(glider), Cells(block, {far - 2, far - 2}));
  const Box round_the_pair{0, 0, far, far};
};

TEST_F(FarOut, EditsAndTheirInversesDoTheSameAnywhereOnEveryEngine) {
  const Place away{far + 13, -power_of_two(1000) - 5};
  for (const char* engine : {"hashlife", "cpu-simd"}) {
    Dice here(3);
    Dice there(3);
    World near(setup.engines, {"cpu-array"}, Pattern{.cells = here.patch()});
    World world(setup.engines, {engine}, Pattern{.cells = there.patch().moved(away)});
    for (int edits = 0; edits < 100; ++edits) {
      const Edit edit = there.edit(away);
      const Cells before = world.pattern().cells;
      const std::optional<Paint> inverse = inverse_of(world, edit);
      ASSERT_NE(inverse.has_value(), std::holds_alternative<TurnBoard>(edit)) << edit_name(edit);
      if (inverse) {
        apply_edit(world, edit);
        apply_edit(world, *inverse);
        ASSERT_EQ(world.pattern().cells, before) << engine << ' ' << edits;
      }
      apply_edit(world, edit);
      apply_edit(near, here.edit());
      ASSERT_EQ(world.pattern().cells, near.pattern().cells.moved(away).trimmed())
          << engine << ' ' << edits;
    }
  }
}

TEST_F(FarOut, AVastSelectionIsInvertedMovedAndTurned) {
  Driver sim(setup, Pattern{.cells = pair});
  EXPECT_EQ(sim(Apply{InvertArea{round_the_pair}}).extent.population, far * far - 9);
  const Place by{-far / 3, 7};
  sim(Apply{MoveArea{round_the_pair, by}});
  const Box moved = round_the_pair.moved(by);
  sim(Apply{TurnArea{moved, Turn::flip_x}});
  sim(Apply{InvertArea{moved}});
  EXPECT_EQ(sim.live_cells(), both(Cells(glider.turned(Turn::flip_x), by + Place{far - 3, 0}),
                                   Cells(block, by + Place{0, far - 2})));
  EXPECT_LT(sim.status().history.bytes, 4 << 20);

  for (int edits = 0; edits < 4; ++edits) sim(Undo{});
  EXPECT_EQ(sim.live_cells(), pair);
  EXPECT_TRUE(sim.toasts.empty() && sim.questions.empty());
}

TEST_F(FarOut, AVastSelectionOnADenseBoardCostsOnlyTheBoard) {
  Driver sim(setup, small_soup);
  const Box vast = Box(0, 0, 0, 0).grown(far);
  sim(Apply{TurnArea{vast, Turn::flip_y}});
  EXPECT_EQ(sim.read(small_area), small_soup_after(0).turned(Turn::flip_y));
  const Int population = sim.status().extent.population;
  EXPECT_EQ(sim(Apply{InvertArea{vast}}).extent.population, 40 * 30 - population);
  sim(Apply{MoveArea{vast, {}, Blend::copy}});
  EXPECT_TRUE(sim.toasts.empty());
  sim(Apply{MoveArea{vast, {far, 0}, Blend::copy}});
  EXPECT_TRUE(said(sim, "beyond the edge"));
  for (int edits = 0; edits < 3; ++edits) sim(Undo{});
  EXPECT_EQ(sim.read(small_area), small_soup_after(0));
}

TEST_F(FarOut, AnEditBeyondThePlaneChangesNothing) {
  Driver sim(setup, Pattern{.cells = pair});
  const Int beyond = power_of_two(limit_exponent + 1);
  for (const Edit& edit : std::vector<Edit>{
           MoveArea{round_the_pair, {beyond, 0}}, InvertArea{{0, 0, beyond, 1}},
           TurnArea{{0, 0, beyond, 9}}, Paint{{Cells(block, {9, 9}), Cells(block, {beyond, 0})}}}) {
    EXPECT_EQ(sim(Apply{edit}).history.undo, "");
    EXPECT_TRUE(said(sim, "limit on coordinates"));
    EXPECT_EQ(sim.live_cells(), pair);
  }
}

TEST_F(FarOut, AGunStepsBackAndUndoesAtGeneration2To100) {
  Driver sim(setup, Pattern{.cells = Cells(gosper_gun)});
  EXPECT_EQ(sim(Step{far}).extent.population, gun_population(far));
  const Cells at_the_end = sim.live_cells();
  for (int back = 1; back <= 3; ++back) {
    const Status status = sim(Step{-1});
    EXPECT_EQ(status.generation, far - back);
    EXPECT_EQ(status.extent.population, gun_population(far - back));
    EXPECT_TRUE(status.history.keeps_checkpoints);
  }
  sim(stamp({-far, 0}, block));
  EXPECT_EQ(sim(GoTo{far * far}).extent.population, gun_population(far * far) + 4);
  EXPECT_EQ(sim(Undo{}).extent.population, gun_population(far - 3) + 4);
  EXPECT_EQ(sim(Undo{}).generation, far - 3);
  sim(Step{3});
  EXPECT_EQ(sim.live_cells(), at_the_end);
  EXPECT_EQ(sim(Step{-far * far}).extent.population, 36);
  EXPECT_TRUE(sim.toasts.empty());
}

TEST_F(FarOut, UndoBorrowsAnEngineForCellsThatTheUsersCannotHold) {
  Driver sim(setup, Pattern{.cells = pair});
  sim(Apply{FillArea{{9, 9, far, far}}});
  EXPECT_EQ(sim(SelectEngine{"pretend"}).engine().info->name, "pretend");
  sim(Undo{});
  EXPECT_TRUE(said(sim, "hashlife takes over"));
  EXPECT_EQ(sim.live_cells(), pair);
}

TEST_F(FarOut, APlaneWithNoBoardIsClearedAndRefilled) {
  Driver sim(setup, Pattern{.cells = pair});
  const Soup soup{.density = 0.3, .seed = 5};
  EXPECT_EQ(sim(RandomFill{soup}).spec.edges, Edges::open);
  const Cells filled(soup_bitmap({512, 512}, soup), {-256, -256});
  EXPECT_EQ(sim.live_cells(), filled);
  EXPECT_EQ(sim(Clear{}).extent.population, 0);
  EXPECT_EQ(sim.status().spec.edges, Edges::open);
  sim(Undo{});
  EXPECT_EQ(sim.live_cells(), filled);
  sim(Undo{});
  EXPECT_EQ(sim.live_cells(), pair);
}

TEST_F(FarOut, ClosingOpenEdgesFindsASizeThatLosesNoCell) {
  Driver sim(setup, Pattern{.cells = Cells(gosper_gun, {far, 0})});
  for (const Edges edges : {Edges::torus, Edges::dead, Edges::clamp}) {
    const BoardSpec spec = sim(Reshape{.edges = edges}).spec;
    EXPECT_EQ(spec.edges, edges);
    EXPECT_EQ(sim.live_cells().bitmap(), gosper_gun);
    EXPECT_EQ(sim(Undo{}).history.redo, "change of edges");
    EXPECT_EQ(sim(Redo{}).spec, spec);
    sim(Undo{});
  }

  sim(stamp({far + 100000000, 100000000}, block));
  EXPECT_EQ(sim(Reshape{.edges = Edges::torus}).spec.size, (Size{1 << 27, 1 << 27}));
  EXPECT_EQ(sim.status().extent.population, 40);

  sim(OpenPattern{{.cells = pair}});
  sim.toasts.clear();
  EXPECT_EQ(sim(Reshape{.edges = Edges::torus}).spec.edges, Edges::open);
  EXPECT_TRUE(said(sim, "too wide for a grid"));
}

TEST_F(FarOut, RunsInSteadyLeaps) {
  setup.speed = 0x1p200;
  Driver sim(setup, Pattern{.cells = Cells(glider)});
  sim.post(command::Run{});
  sim.wait_for([](const Status& now) { return now.generation >= power_of_two(196); });
  const Status status = sim(Pause{});
  EXPECT_EQ(status.step, power_of_two(194));
  ASSERT_EQ(modulo(status.generation, 4), 0);
  EXPECT_EQ(sim.live_cells(), Cells(glider, {status.generation / 4, status.generation / 4}));
  EXPECT_EQ(sim(NewBoard{small_soup}).step, 1);
}

TEST_F(FarOut, TheStepDoublesUntilTheLimitPausesIt) {
  const Int last = power_of_two(limit_exponent);
  Driver sim(setup, Pattern{.cells = Cells(block), .generation = last - 100});
  sim.post(command::Run{});
  const Status end =
      sim.wait_for([&](const Status& now) { return !sim.toasts.empty() && !now.running; });
  EXPECT_TRUE(said(sim, "the generation count would pass 2^1020"));
  EXPECT_EQ(end.generation, last);
  EXPECT_GT(end.step, 1);

  EXPECT_EQ(sim(Reset{}).step, 1);
  EXPECT_EQ(sim(Step{101}).generation, last - 100);
  EXPECT_TRUE(said(sim, "the generation count would pass 2^1020"));
}

TEST_F(FarOut, ViewsComeAtAnyLevel) {
  for (const char* engine : {"hashlife", "pretend"}) {
    setup.engine.name = engine;
    Driver sim(setup, Pattern{.cells = Cells(picture("o"), {far, -far})});
    for (const int level : {31, 101, 1024}) {
      const View view = sim(SetViews{{{Box(0, 0, 0, 0).grown(2 * far), level}}}).views.at(0);
      EXPECT_EQ(view.level, level);
      EXPECT_EQ(std::ranges::count(view.image->shades(), 1), 1);
    }
  }
}

}  // namespace
}  // namespace warplife
