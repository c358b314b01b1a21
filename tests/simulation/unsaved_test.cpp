// Which edits count as unsaved, and the recovery files that hold them.
#include <gmock/gmock.h>

#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Unsaved : public testing::Test {
 protected:
  Unsaved() { setup.recovery_directory = folder / "state"; }

  // The cells of each recovery file, once autosave has caught up.
  std::vector<Bitmap> recoverable(Driver& sim) const {
    sim.settle();
    sim.wait_for([](const Status& now) {
      return now.autosave ==
             (now.unsaved_boards.empty() ? AutosaveState::nothing_unsaved : AutosaveState::written);
    });
    return on_disk();
  }

  std::vector<Bitmap> on_disk() const {
    std::vector<Bitmap> boards;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.path().filename() != "board.rle.gz") continue;
      boards.push_back(load_pattern(entry.path()).pattern.cells.bitmap());
    }
    return boards;
  }

  void leave_behind(const std::string& name, const std::string& cells) const {
    fs::create_directories(folder / ("state/recovery-" + name));
    folder.write("state/recovery-" + name + "/board.rle.gz",
                 "#C warplife recovery file, version 1\n" + cells);
  }

  const SoupBoard empty{{.size = {40, 30}}, no_cells};
  ScratchFolder folder;
  SimulationSetup setup = quiet_setup(table_with(std::make_shared<PretendGpu>()));
};

TEST_F(Unsaved, EachBoardKeepsItsFileUntilItIsSavedOrLetGo) {
  {
    Driver sim(setup, empty);
    for (const Command& command :
         std::vector<Command>{stamp({}, block), Clear{}, stamp({}, glider), RandomFill{}}) {
      sim.post(command);
    }
    EXPECT_THAT(recoverable(sim), UnorderedElementsAre(block, glider));
    sim(GoToUnsaved{});
    sim(SaveFile{folder / "glider.rle"});
    EXPECT_THAT(recoverable(sim), ElementsAre(block));
  }
  EXPECT_THAT(on_disk(), IsEmpty());
}

TEST_F(Unsaved, EditsThatARewindOrAResetPassedStillCount) {
  for (const Command& back : std::vector<Command>{Step{-1}, GoTo{0}, Reset{}}) {
    Driver sim(setup, empty);
    for (const Command& command : std::vector<Command>{Step{2}, stamp({}, glider), back}) {
      sim.post(command);
    }
    EXPECT_TRUE(sim(SaveFile{folder / "a.rle"}).unsaved);
    EXPECT_THAT(recoverable(sim), ElementsAre(glider));
    EXPECT_EQ(sim(GoToUnsaved{}).generation, 2);
    sim(SaveFile{folder / "a.rle"});
    EXPECT_THAT(recoverable(sim), IsEmpty());
  }
}

TEST_F(Unsaved, ANewBoardLeavesTheOldOneItsLaterEdits) {
  const std::vector<Command> ways_to_a_new_board = {Clear{}, RandomFill{}, NewBoard{empty},
                                                    OpenPattern{{.cells = Cells(glider)}},
                                                    OpenFile{folder.write("other.rle", "3o!")}};
  for (const Command& back : std::vector<Command>{GoTo{1}, Reset{}}) {
    for (const Command& new_board : ways_to_a_new_board) {
      Driver sim(setup, empty);
      for (const Command& command :
           std::vector<Command>{Step{2}, stamp({}, block), Step{3}, back}) {
        sim.post(command);
      }
      const Status left = sim(new_board);
      ASSERT_EQ(left.unsaved_boards.size(), 1);
      EXPECT_EQ(left.unsaved_boards[0].boards_back, 1);
      EXPECT_THAT(recoverable(sim), ElementsAre(block));
      EXPECT_EQ(sim(Undo{}).generation, 2);
      EXPECT_EQ(sim.live_cells(), Cells(block, Point{}));
      EXPECT_EQ(sim(Redo{}).board, left.board);
      if (std::holds_alternative<Reset>(back)) {
        EXPECT_TRUE(said(sim, "Reset took back"));
      }
      EXPECT_TRUE(sim.toasts.empty() && sim.questions.empty());
    }
  }
}

TEST_F(Unsaved, SavingOverLaterEditsAndLeavingDoesNotLoseThem) {
  const SaveFile save{folder / "a.rle"};
  Driver sim(setup, empty);
  for (const Command& command : std::vector<Command>{stamp({}, block), Step{}, stamp({3, 0}, block),
                                                     save, Reset{}, save, NewBoard{empty}}) {
    sim.post(command);
  }
  EXPECT_THAT(recoverable(sim), ElementsAre(picture("oo.oo/oo.oo")));
  EXPECT_EQ(sim(GoToUnsaved{}).file.path, save.path);
  EXPECT_EQ(sim.status().extent.population, 8);
}

TEST_F(Unsaved, ANewBoardDuringAVisitKeepsTheBoardsBetween) {
  const SaveFile save{folder / "a.rle"};
  Driver sim(setup, empty);
  for (const Command& command : std::vector<Command>{stamp({}, block), Clear{}, stamp({}, glider),
                                                     save, GoToUnsaved{}, save, Clear{}}) {
    sim(command);
  }
  EXPECT_THAT(recoverable(sim), ElementsAre(glider));
  sim(Undo{});
  EXPECT_EQ(sim.live_cells().bitmap(), glider);
}

TEST_F(Unsaved, AnEditInThePastSaysOnceWhatItDropped) {
  Driver sim(setup, empty);
  for (const Command& command : std::vector<Command>{Step{2}, stamp({}, glider), Reset{}}) {
    sim(command);
  }
  EXPECT_TRUE(said(sim, "Reset took back"));
  sim(stamp({}, block, 1));
  sim(stamp({5, 5}, block, 1));
  EXPECT_TRUE(said(sim, "dropped the unsaved edits made further on, up to generation 2"));

  // What was undone, or is in a file, is no loss.
  for (const Command& command : std::vector<Command>{Undo{}, Step{}, stamp({}, glider),
                                                     SaveFile{folder / "a.rle"}, Reset{}}) {
    sim(command);
  }
  EXPECT_TRUE(said(sim, "Reset took back"));
  sim(stamp({}, block));
  EXPECT_THAT(sim.toasts, IsEmpty());
}

TEST_F(Unsaved, AReshapeInThePastAsksFirst) {
  for (const Reshape& reshape : {Reshape{.size = Size{20, 20}}, Reshape{.edges = Edges::dead},
                                 Reshape{.rule = parse_rule("B36/S23")}}) {
    Driver sim(setup, empty);
    for (const Command& command : std::vector<Command>{Step{2}, stamp({}, glider), Reset{}}) {
      sim.post(command);
    }
    for (const bool yes : {false, true}) {
      EXPECT_EQ(sim(reshape).spec, empty.spec);
      const Question question = std::exchange(sim.questions, {}).at(0);
      EXPECT_THAT(question.text, HasSubstr("up to generation 2"));
      const Status answered = sim(Answer{question.id, yes});
      EXPECT_EQ(answered.spec != empty.spec, yes);
      EXPECT_EQ(answered.unsaved, !yes);
    }
  }
}

TEST_F(Unsaved, UndoLetsAnEditGoAndRedoBringsItBack) {
  Driver sim(setup, empty);
  sim(stamp({}, glider));
  EXPECT_THAT(recoverable(sim), ElementsAre(glider));
  sim(Undo{});
  EXPECT_THAT(recoverable(sim), IsEmpty());
  sim(Redo{});
  EXPECT_THAT(recoverable(sim), ElementsAre(glider));
}

TEST_F(Unsaved, ABoardWhoseFileIsOverwrittenIsUnsavedAgain) {
  Driver sim(setup, empty);
  sim(stamp({}, glider));
  sim(SaveFile{folder / "a.rle"});
  sim(RandomFill{});
  EXPECT_THAT(recoverable(sim), IsEmpty());
  sim(SaveFile{folder / "./a.rle"});
  EXPECT_THAT(recoverable(sim), ElementsAre(glider));
  EXPECT_FALSE(sim(Undo{}).file.owned);
}

TEST_F(Unsaved, RestoringTwoOffersKeepsBoth) {
  leave_behind("block", "2o$2o!");
  leave_behind("glider", "bo$2bo$3o!");
  {
    Driver sim(setup, empty);
    sim.wait_for([&](const Status&) { return sim.questions.size() == 2; });
    for (const Question& offer : std::exchange(sim.questions, {})) sim(Answer{offer.id, true});
    EXPECT_THAT(recoverable(sim), UnorderedElementsAre(block, glider));

    // Undo is the way to the first, so it does not let go of the second.
    EXPECT_EQ(sim(Undo{}).unsaved_boards.at(0).boards_back, -1);
    EXPECT_THAT(recoverable(sim), UnorderedElementsAre(block, glider));
    EXPECT_EQ(sim(stamp({9, 9}, block)).unsaved_boards.size(), 1);
    EXPECT_EQ(recoverable(sim).size(), 2);
  }
  EXPECT_EQ(on_disk().size(), 1);
}

TEST_F(Unsaved, ADescriptionHoldsAtEveryGenerationAndDropsNoEdit) {
  Driver sim(setup, empty);
  sim(Step{8});
  sim(stamp({}, block));
  sim(Describe{.author = "Me"});
  EXPECT_EQ(sim(Reset{}).description->author, "Me");
  EXPECT_TRUE(said(sim, "Reset took back the later edits. Redo returns them."));
  sim(Describe{.name = "Mine"});
  sim(SaveFile{folder / "start.rle"});
  const Description typed{"Mine", "Me", {}};
  EXPECT_EQ(load_pattern(folder / "start.rle").pattern.description, typed);
  EXPECT_EQ(*sim(Redo{}).description, typed);
  EXPECT_EQ(sim.live_cells(), Cells(block));
  EXPECT_THAT(sim.toasts, IsEmpty());
}

TEST_F(Unsaved, ADescriptionAloneIsUnsavedWorkEvenOnASoupThatWasLeft) {
  Driver sim(setup, small_soup);
  const Cells soup = sim.live_cells();
  EXPECT_TRUE(sim(Describe{.name = "First"}).unsaved);
  EXPECT_FALSE(sim(SaveFile{folder / "soup.rle"}).unsaved);
  sim.post(Describe{.name = "Second"});
  sim.post(Describe{.name = "Third"});
  sim.post(Clear{});
  EXPECT_THAT(recoverable(sim), ElementsAre(soup.bitmap()));
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.path().filename() != "board.rle.gz") continue;
    EXPECT_EQ(load_pattern(entry.path()).pattern.description.name, "Third");
  }
  EXPECT_EQ(sim.status().description->name, "");
  EXPECT_EQ(sim(Undo{}).description->name, "Third");
}

TEST_F(Unsaved, BrowsingIsOneUndoStepThatStopsAtEachBoardWithWorkOnIt) {
  Driver sim(setup, empty);
  const OpenFile file{folder.write("row.rle", "3o!"), /*browsing=*/true};
  const OpenPattern classic{{.cells = Cells(glider)}, /*browsing=*/true};
  const auto browse = [&] {
    sim(file);
    sim(Step{3});
    sim(classic);
    sim(file);
    sim(classic);
  };
  sim(stamp({}, block));
  browse();
  sim(Describe{.name = "Mine"});
  browse();
  EXPECT_EQ(sim(Undo{}).description->name, "Mine");
  sim(Undo{});
  EXPECT_EQ(sim.live_cells(), Cells(block));
  EXPECT_EQ(sim(Redo{}).description->name, "Mine");
  EXPECT_THAT(sim.toasts, IsEmpty());

  sim(Undo{});
  sim(classic);
  EXPECT_TRUE(said(sim, "dropped a later board with unsaved edits"));
  sim(Undo{});
  sim(Undo{});
  sim(classic);
  EXPECT_TRUE(said(sim, "dropped the unsaved edits that Undo took back"));
}

}  // namespace
}  // namespace warplife
