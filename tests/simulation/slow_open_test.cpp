// The board stays in use while a file is being read.
#include <sys/stat.h>

#include <fstream>

#include "core/formats/formats.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;

class SlowOpen : public testing::Test {
 protected:
  SlowOpen() {
    EXPECT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    opening = sim.post(OpenFile{pipe});
    sim.wait_for([](const Status& now) { return now.busy.has_value(); });
  }

  void feed() const { std::ofstream(pipe) << "bo$2bo$3o!"; }

  ScratchFolder folder;
  const std::string pipe = folder / "pipe.rle";
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  Driver sim{quiet_setup(table_with(gpu)), SoupBoard{{.size = {40, 30}}, no_cells}};
  uint64_t opening = 0;
};

TEST_F(SlowOpen, StrokesStepsAndSavesGoToTheBoardThatIsShown) {
  sim.post(stamp({}, block, 1));
  sim.post(Step{3});
  sim.post(SaveFile{folder / "x.rle", sim.status().board});
  const Status shown = sim.wait_for([](const Status& now) { return now.file.owned; });
  EXPECT_EQ(shown.generation, 3);
  EXPECT_LT(shown.commands_done, opening);
  EXPECT_EQ(load_pattern(folder / "x.rle").pattern.cells.bitmap(), block);

  feed();
  EXPECT_EQ(sim.live_cells().bitmap(), glider);
  EXPECT_EQ(sim(Undo{}).file.path, folder / "x.rle");
  EXPECT_EQ(sim.live_cells().bitmap(), block);
  EXPECT_TRUE(sim.toasts.empty());
}

TEST_F(SlowOpen, ThePatternArrivesAfterWhatWaitsBehindAJump) {
  gpu->lazy = true;
  sim.post(GoTo{300});
  sim.post(stamp({}, block));
  sim.post(SaveFile{folder / "x.rle", sim.status().board});
  feed();
  EXPECT_EQ(sim.live_cells().bitmap(), glider);
  const Pattern saved = load_pattern(folder / "x.rle").pattern;
  EXPECT_EQ(saved.cells.bitmap(), block);
  EXPECT_EQ(saved.generation, 300);
}

TEST_F(SlowOpen, AStrokeForTheOldBoardDoesNotLandOnTheNewOne) {
  const uint64_t old_board = sim.status().board;
  feed();
  const uint64_t new_board = sim.settle().board;
  for (const int x : {10, 20, 30}) sim(Apply{stamp({x, 0}, block).edit, 1, old_board});
  EXPECT_TRUE(said(sim, "has just been replaced"));
  EXPECT_EQ(sim.live_cells().bitmap(), glider);
  EXPECT_EQ(sim(Apply{stamp({10, 0}, block).edit, 2, new_board}).extent.population, 9);
}

TEST_F(SlowOpen, AYesForTheOldBoardDoesNotReshapeTheNewOne) {
  sim.post(Step{2});
  sim.post(stamp({}, block));
  sim.post(GoTo{0});
  sim.post(Reshape{.size = Size{2, 2}});
  sim.wait_for([&](const Status&) { return !sim.questions.empty(); });
  feed();
  sim.settle();

  EXPECT_EQ(sim(Answer{sim.questions[0].id, true}).spec.edges, Edges::open);
  EXPECT_EQ(sim.live_cells().bitmap(), glider);
  EXPECT_TRUE(said(sim, "has just been replaced"));
}

TEST_F(SlowOpen, ANewBoardEndsIt) {
  EXPECT_EQ(sim(NewBoard{small_soup}).file.path, "");
  EXPECT_EQ(sim.read(small_area), small_soup_after(0));
  EXPECT_TRUE(sim.opened.empty());
}

TEST_F(SlowOpen, AnotherOpenEndsIt) {
  const std::string other = folder.write("other.rle", "2o$2o!");
  EXPECT_EQ(sim(OpenFile{other}).file.path, other);
  EXPECT_EQ(sim.live_cells().bitmap(), block);
}

}  // namespace
}  // namespace warplife
