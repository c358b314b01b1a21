// The history on an engine that is on the GPU, keeps tiles and does not leap.
#include "core/history/board_snapshot.hpp"
#include "core/history/checkpointer.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

using namespace command;

class OnTiles : public testing::Test {
 protected:
  OnTiles() {
    setup.engines.push_back(pretend_tiles(tiles));
    setup.engine.name = "tiles";
  }

  std::shared_ptr<Strings> tiles = std::make_shared<Strings>();
  SimulationSetup setup = quiet_setup(table_with(std::make_shared<PretendGpu>()));
  const Pattern on_a_torus{.cells = Cells(glider), .grid = Grid{{64, 64}}};
  const SoupBoard soup{{.size = {1024, 1024}}};
  static constexpr uint64_t soup_bytes = 1024 * 1024 / 8;
};

TEST_F(OnTiles, ASoupIsKnownToBeTooLargeWithoutACopy) {
  tiles->tile_bytes = soup_bytes;
  const World world(setup.engines, setup.engine, soup);
  EXPECT_TRUE(surely_larger(world, world.extent(), soup_bytes - 1));
  EXPECT_FALSE(BoardSnapshot::within(world, soup_bytes - 1));
  EXPECT_EQ(tiles->snapshots, 0);
  EXPECT_EQ(BoardSnapshot::within(world, soup_bytes).value().take({}).cells, world.pattern().cells);

  setup.history_budget = soup_bytes;
  EXPECT_FALSE(Driver(setup, soup).status().history.keeps_checkpoints);
}

TEST_F(OnTiles, TilesThatAreNearlyEmptyAreNotTooLarge) {
  tiles->tile_bytes = 1 << 30;
  const Cells far_apart = Cells(block).blended(Cells(block, {1 << 20, 1 << 20}), Blend::add);
  const World world(setup.engines, setup.engine, Pattern{.cells = far_apart});
  EXPECT_EQ(BoardSnapshot::within(world, 4096).value().take({}).cells, far_apart);
}

TEST_F(OnTiles, AnEditOfManyTilesIsUndoneByAReplayAndNotByACopy) {
  const World world(setup.engines, setup.engine, Pattern{.cells = Cells(block)});
  const FillArea everything{centred(Size{65536, 65536})};
  tiles->tile_bytes = 1 << 20;
  EXPECT_TRUE(inverse_of(world, everything));
  tiles->tile_bytes = 512 << 20;
  EXPECT_TRUE(inverse_of(world, FillArea{{0, 0, 100, 100}}));
  tiles->reads = 0;
  EXPECT_FALSE(inverse_of(world, everything));
  EXPECT_EQ(tiles->reads, 0);
}

TEST_F(OnTiles, ACheckpointWaitsLongerTheMoreTilesThereAre) {
  Timeline timeline(setup.engines, setup.engine,
                    std::make_shared<const Start>(SoupBoard{{{256, 256}, Edges::open}}), 1 << 30,
                    [](Severity, const std::string& text) { ADD_FAILURE() << text; });
  const Checkpointer checkpointer([] {});
  while (!checkpointer.due(timeline, false)) timeline.advance(16, Seconds(0.001), {});
  tiles->tile_bytes = 512 << 20;
  // Unless the machine stalled for seconds.
  EXPECT_EQ(checkpointer.due(timeline, false), timeline.replay_time() > Seconds(3.125));
}

TEST_F(OnTiles, ItIsBorrowedForWhatItSkipped) {
  Driver sim(setup, on_a_torus);
  sim(GoTo{far});
  sim(SelectEngine{"pretend"});
  tiles->made = 0;
  EXPECT_EQ(sim(GoTo{far - 256}).engine().info->name, "pretend");
  EXPECT_EQ(sim.live_cells(), Cells(glider));
  EXPECT_EQ(tiles->made, 1);
  EXPECT_TRUE(sim.toasts.empty());
}

TEST_F(OnTiles, AReplayGoesFromOneBorrowedEngineToTheNext) {
  Driver sim(setup, on_a_torus);
  sim(GoTo{far});
  sim(SelectEngine{"hashlife"});
  sim(GoTo{2 * far});
  sim(SelectEngine{"pretend"});
  sim(GoTo{0});
  const Status status = sim(GoTo{2 * far - 256});
  EXPECT_EQ(status.engine().info->name, "pretend");
  EXPECT_FALSE(status.automatic);
  EXPECT_EQ(sim.live_cells(), Cells(glider));
}

TEST_F(OnTiles, AfterTheGpuIsLostTheCpuReplaysAShortRun) {
  setup.engines = {find_engine(setup.engines, "cpu-simd"), setup.engines.back()};
  Driver sim(setup, on_a_torus);
  sim(Step{256});
  sim(stamp({20, 5}, block));
  const Cells before = sim.live_cells();
  tiles->lost = true;
  const Status status = sim(Step{});
  EXPECT_TRUE(said(sim, "cpu-simd carries on from generation 256. Nothing was lost"));
  EXPECT_TRUE(status.automatic);
  EXPECT_EQ(sim.live_cells(), before);
}

TEST_F(OnTiles, AfterTheGpuIsLostHashlifeLeapsWhatWasSkipped) {
  Driver sim(setup, on_a_torus);
  sim(GoTo{far});
  tiles->lost = true;
  sim(Step{});
  EXPECT_TRUE(said(sim, "The GPU failed"));
  for (const Int& generation : {far, Int(far / 2)}) {
    EXPECT_TRUE(sim(GoTo{generation}).automatic);
    EXPECT_EQ(sim.live_cells(), Cells(glider));
  }
  EXPECT_TRUE(sim.toasts.empty());
}

}  // namespace
}  // namespace warplife
