// `auto` under the runner and the history. The engines' clocks say which is the fastest.
#include "cpu/engines.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

using namespace command;

constexpr double slow = 0.01;
constexpr double fast = 1e-9;

class OnAuto : public testing::Test {
 protected:
  OnAuto() {
    setup.engines = {find_engine(cpu::engines(), "cpu-simd"),
                     puppet(find_engine(cpu::engines(), "hashlife"), tree),
                     puppet(pretend_engine(gpu), dense), pretend_tiles(tiles)};
    setup.engines[0].guess.reset();
    dense->seconds_a_generation = tiles->seconds_a_generation = tree->seconds_a_generation = slow;
  }

  static const Status& wait_for_engine(Driver& sim, std::string_view name) {
    return sim.wait_for([&](const Status& now) { return now.engine().info->name == name; });
  }

  static void expect_right_cells(Driver& sim) {
    const int64_t generation = modulo(sim(Pause{}).generation, 256);
    Bitmap start({64, 64});
    start.paste({32, 32}, glider, Blend::add);
    EXPECT_EQ(sim.read(centred(start.size())), oracle(start, Edges::torus, Rule(), generation));
  }

  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  std::shared_ptr<Strings> dense = std::make_shared<Strings>();
  std::shared_ptr<Strings> tiles = std::make_shared<Strings>();
  std::shared_ptr<Strings> tree = std::make_shared<Strings>();
  SimulationSetup setup = quiet_setup({});
  const Pattern on_a_torus{.cells = Cells(glider), .grid = Grid{{64, 64}}};
};

TEST_F(OnAuto, PinningAndUnpinningMakeNoCopy) {
  Driver sim(setup, on_a_torus);
  EXPECT_TRUE(sim.status().automatic);
  EXPECT_FALSE(sim(SelectEngine{"pretend"}).automatic);
  EXPECT_EQ(dense->made, 1);
  sim(SelectEngine{"tiles"});
  EXPECT_TRUE(sim(SelectEngine{}).automatic);
  EXPECT_EQ(sim.status().engine().info->name, "tiles");
  EXPECT_EQ(tiles->made, 1);
}

TEST_F(OnAuto, NoOtherEngineIsTriedWhileThisOneKeepsUp) {
  tiles->seconds_a_generation = fast;
  setup.speed = 30;
  Driver sim(setup, on_a_torus);
  sim.post(command::Run{});
  sim.wait_for([](const Status& now) { return now.generation > 45; });
  EXPECT_EQ(tiles->made + tree->made, 0);

  sim.post(SetSpeed{unlimited_speed});
  const EngineMove move = wait_for_engine(sim, "tiles").engine_move.value();
  EXPECT_EQ(move.from, "pretend");
  EXPECT_TRUE(sim.status().automatic);
  expect_right_cells(sim);
  EXPECT_EQ(sim.status().on_trial, std::nullopt);
}

TEST_F(OnAuto, AnEngineThatFallsBehindIsLeft) {
  tiles->seconds_a_generation = fast;
  setup.speed = 1e15;
  Driver sim(setup, on_a_torus);
  sim.post(command::Run{});
  wait_for_engine(sim, "tiles");
  expect_right_cells(sim);
}

TEST_F(OnAuto, APinnedEngineIsNeverLeft) {
  tiles->seconds_a_generation = fast;
  setup.engine.name = "pretend";
  Driver sim(setup, on_a_torus);
  EXPECT_EQ(sim(Step{20000}).engine().info->name, "pretend");
  EXPECT_EQ(tiles->made + tree->made, 0);
}

TEST_F(OnAuto, OnlyAPinnedEngineIsToldOfAQuickerOne) {
  for (EngineInfo& info : setup.engines) info.guess.reset();
  Driver sim(setup, on_a_torus);
  sim.post(GoTo{far});
  sim.wait_for([](const Status& now) { return now.busy && now.generation > 1000; });
  EXPECT_EQ(sim.status().busy->text.find("quicker"), std::string::npos);
  sim.post(SelectEngine{"pretend"});
  sim.wait_for(
      [](const Status& now) { return now.busy->text.find("quicker") != std::string::npos; });
  EXPECT_EQ(sim.status().busy->text.find("tiles"), std::string::npos);
}

TEST_F(OnAuto, HashlifeStartsWithAStepThatSuitsThePaceSoFar) {
  Driver sim(setup, on_a_torus);
  sim.post(command::Run{});
  sim.wait_for([](const Status& now) { return now.generations_per_second > 256; });
  tree->seconds_a_generation = fast;
  const Status& status = wait_for_engine(sim, "hashlife");
  EXPECT_GT(status.step, 4);
  EXPECT_LE(status.step, status.generation);
}

TEST_F(OnAuto, ARewindTakesAYoungSoupOffTheEngineThatCameLater) {
  tree->seconds_a_generation = fast;
  Driver sim(setup, SoupBoard{{.size = {64, 64}}});
  ASSERT_EQ(sim(GoTo{far}).engine().info->name, "hashlife");
  EXPECT_EQ(sim(Step{-1}).generation, far - 1);
  EXPECT_EQ(sim(Reset{}).engine().info->name, "pretend");
  EXPECT_EQ(tree->fills, 0);
}

TEST_F(OnAuto, WhatWasLeaptIsReachedAgainAfterAMoveToADenseEngine) {
  tree->seconds_a_generation = 1e-40;
  Driver sim(setup, on_a_torus);
  sim(GoTo{far});
  sim(stamp({20, 5}, block));
  sim(SelectEngine{"pretend"});
  sim(SelectEngine{});
  for (const Command& back : std::vector<Command>{Undo{}, GoTo{far / 2}, GoTo{far - 256}}) {
    EXPECT_TRUE(sim(back).automatic);
    EXPECT_EQ(sim.live_cells(), Cells(glider));
  }
}

TEST_F(OnAuto, TheNextSoupOnThePlaneHasTheSameSizeOnAnyEngine) {
  const SoupBoard first{{{100, 80}, Edges::open}};
  Driver sim(setup, first);
  for (const char* engine : {"pretend", "tiles", "hashlife"}) {
    sim(SelectEngine{engine});
    sim(SelectEngine{});
    EXPECT_EQ(sim(RandomFill{{.density = 0.5}}).extent.bounds, centred(first.spec.size)) << engine;
  }
}

TEST_F(OnAuto, AGpuLostDuringATrialLeavesTheBoardToTheCpu) {
  tiles->lost_once_it_runs = true;
  // They share the GPU.
  for (EngineInfo& info : setup.engines) {
    if (info.name == "pretend") info.processor = setup.engines.back().processor;
  }
  Driver sim(setup, on_a_torus);
  sim.post(command::Run{});
  sim.wait_for([&](const Status&) { return !sim.toasts.empty(); });
  EXPECT_TRUE(said(sim, "cpu-simd carries on"));
  expect_right_cells(sim);
  EXPECT_EQ(sim.status().on_trial, std::nullopt);
}

TEST_F(OnAuto, AGpuLostDuringATrialDoesNotHarmABoardOnTheCpu) {
  tiles->lost_once_it_runs = true;
  std::erase_if(setup.engines, [](const EngineInfo& info) { return info.name == "pretend"; });
  setup.engines[0] = puppet(setup.engines[0], dense);
  Driver sim(setup, on_a_torus);
  sim.post(command::Run{});
  const Int lost_at = sim.wait_for([&](const Status&) { return tiles->lost.load(); }).generation;
  sim.wait_for([&](const Status& now) { return now.generation > lost_at + 100; });
  expect_right_cells(sim);
}

}  // namespace
}  // namespace warplife
