// Opening, saving, autosave, and what is left after a crash.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "core/base/xdg.hpp"
#include "core/formats/formats.hpp"
#include "core/history/recovery_file.hpp"
#include "core/life/rules/text.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;
namespace fs = std::filesystem;
using testing::HasSubstr;

class RecoveryTest : public testing::Test {
 protected:
  RecoveryTest() { setup.recovery_directory = folder / "state"; }

  static void wait_for_autosave(Driver& sim, AutosaveState state) {
    sim.settle();
    sim.wait_for([&](const Status& now) { return now.autosave == state; });
  }

  static Question next_question(Driver& sim) {
    sim.wait_for([&](const Status&) { return !sim.questions.empty(); });
    Question question = sim.questions.back();
    sim.questions.pop_back();
    return question;
  }

  static void wait_for_toast(Driver& sim) {
    sim.wait_for([&](const Status&) { return !sim.toasts.empty(); });
  }

  // Another process draws a glider on a clamped board at generation 7, and gets kill -9.
  // `then` comes before the kill, once the glider is autosaved.
  void crash(const std::vector<Command>& then = {}) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      setup.engine.name = "cpu-array";
      Driver sim(setup, SoupBoard{{{40, 30}, Edges::clamp}, no_cells});
      sim(Step{7});
      sim(stamp({3, -4}, glider));
      wait_for_autosave(sim, AutosaveState::written);
      for (const Command& command : then) sim.post(command);
      wait_for_autosave(sim, AutosaveState::written);
      raise(SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_EQ(WTERMSIG(status), SIGKILL);
  }

  std::vector<fs::path> files_ending(std::string_view suffix) const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.path().string().ends_with(suffix)) files.push_back(entry.path());
    }
    return files;
  }

  std::vector<fs::path> recovery_files() const { return files_ending("board.rle.gz"); }

  // What a next start would find, if the one instance were killed now.
  Leftovers after_a_kill() const {
    const ScratchFolder copy;
    fs::copy(folder / "state", copy.path(), fs::copy_options::recursive);
    return find_leftovers(copy.path());
  }

  ScratchFolder folder;
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  SimulationSetup setup = quiet_setup(table_with(gpu));
};

TEST_F(RecoveryTest, SavesAndOpens) {
  const std::string path = folder / "board.rle";
  Driver sim(setup, small_soup);
  EXPECT_FALSE(sim(Step{4}).unsaved);
  EXPECT_TRUE(sim(stamp({0, 0}, block)).unsaved);
  const Cells cells = sim.live_cells();
  EXPECT_FALSE(sim(SaveFile{path}).unsaved);
  EXPECT_EQ(sim.saved.at(0).path, path);
  EXPECT_TRUE(sim(stamp({5, 5}, block)).unsaved);
  EXPECT_FALSE(sim(Undo{}).unsaved);

  sim(Clear{});
  sim(command::Run{});
  const Status opened = sim(OpenFile{path});
  EXPECT_EQ(sim.opened.at(0).path, path);
  EXPECT_FALSE(opened.running || opened.unsaved);
  EXPECT_EQ(opened.generation, 4);
  EXPECT_EQ(sim.live_cells(), cells);
}

TEST_F(RecoveryTest, APictureDoesNotCountAsSavingTheEdits) {
  Driver sim(setup, small_soup);
  sim(stamp({0, 0}, block));
  for (const char* name : {"board.png", "board.PNG", "board.png.gz"}) {
    EXPECT_TRUE(sim(SaveFile{folder / name}).unsaved) << name;
    EXPECT_TRUE(fs::exists(folder / name));
  }
  EXPECT_FALSE(sim(SaveFile{folder / "board.mc.gz"}).unsaved);
}

TEST_F(RecoveryTest, AFileThatFailsChangesNothing) {
  Driver sim(setup, small_soup);
  sim(stamp({0, 0}, block));
  const Cells cells = sim.live_cells();
  sim(OpenFile{folder.write("bad.rle", "x = 1, y = 1, rule = B9/S\no!")});
  EXPECT_TRUE(said(sim, "bad.rle"));
  EXPECT_TRUE(sim(SaveFile{folder / "missing/board.rle"}).unsaved);
  EXPECT_TRUE(said(sim, "cannot write"));
  EXPECT_EQ(sim.live_cells(), cells);
}

TEST_F(RecoveryTest, WorkIsOfferedBackAfterAKill) {
  crash();
  {
    Driver undecided(setup, small_soup);
    next_question(undecided);
  }
  {
    Driver sim(setup, small_soup);
    const Status status = sim(Answer{next_question(sim).id, true});
    EXPECT_EQ(status.generation, 7);
    EXPECT_EQ(status.spec, (BoardSpec{{40, 30}, Edges::clamp}));
    EXPECT_TRUE(status.unsaved);
    EXPECT_TRUE(status.description->comments.empty());
    EXPECT_EQ(sim.live_cells(), Cells(glider, Point{3, -4}));
    EXPECT_EQ(recovery_files().size(), 1);
  }
  EXPECT_TRUE(fs::is_empty(folder / "state"));
}

TEST_F(RecoveryTest, RestoredWorkKnowsItsFileButDoesNotOwnIt) {
  const std::string path = folder / "my\n{} é.rle";
  // The name comes with a new edit, or alone.
  for (const std::vector<Command>& then :
       {std::vector<Command>{SaveFile{path}, stamp({-9, 0}, block)},
        std::vector<Command>{Reset{}, SaveFile{path}}}) {
    crash(then);
    Driver sim(setup, small_soup);
    const Question offer = next_question(sim);
    EXPECT_EQ(offer.title, "Restore unsaved work?");
    EXPECT_THAT(offer.text, HasSubstr("to my\n{} é.rle."));
    const Status status = sim(Answer{offer.id, true});
    EXPECT_EQ(status.file.path, path);
    EXPECT_FALSE(status.file.owned);
    EXPECT_TRUE(status.unsaved && status.description->comments.empty());
  }
}

TEST_F(RecoveryTest, OffersAreNumberedDatedAndShort) {
  const auto leave_behind = [&](const std::string& name, int day) {
    const std::string place = "state/recovery-" + std::to_string(day);
    fs::create_directories(folder / place);
    const std::string file = folder.write(
        place + "/board.rle.gz", "#N " + name + "\n#C warplife recovery file, version 1\no!");
    std::tm local{.tm_min = 5, .tm_hour = 9, .tm_mday = day, .tm_year = 120, .tm_isdst = -1};
    const timespec time{.tv_sec = std::mktime(&local)};
    ASSERT_EQ(utimensat(AT_FDCWD, file.c_str(), std::array{time, time}.data(), 0), 0);
  };
  std::string long_name;
  for (int character = 0; character < 3000; ++character) long_name += "é";
  leave_behind("Gun", 2);
  leave_behind(long_name, 3);
  leave_behind("", 1);
  fs::create_directory(folder / "state/recovery-1/path");  // A name that cannot be read.

  Driver sim(setup, small_soup);
  sim.wait_for([&](const Status&) { return sim.questions.size() == 3; });
  EXPECT_THAT(sim.questions[0].text, HasSubstr("to " + long_name.substr(0, 120) + "…."));
  EXPECT_EQ(sim.questions[1].title, "Restore unsaved work? (2 of 3)");
  EXPECT_EQ(sim.questions[1].text,
            "warplife ended with unsaved edits to Gun. A copy from 2020-01-02 at 09:05 has 1 live "
            "cell at generation 0.");
  EXPECT_EQ(sim.questions[1].later, "Later");
  EXPECT_THAT(sim.questions[2].text, HasSubstr("an untitled board"));
}

TEST_F(RecoveryTest, WorkThatIsDeclinedIsDiscarded) {
  crash();
  Driver sim(setup, small_soup);
  EXPECT_EQ(sim(Answer{next_question(sim).id, false}).spec, small_soup.spec);
  EXPECT_TRUE(recovery_files().empty());
}

TEST_F(RecoveryTest, TwoInstancesKeepApart) {
  crash();
  Driver first(setup, small_soup);
  first(Answer{next_question(first).id, true});
  folder.write("state/unrelated", "");
  fs::create_directory(folder / "state/recovery-probe");
  folder.write("state/recovery-probe/board.rle.gz", "junk");

  // The warning about the junk shows that its search is over.
  Driver second(setup, small_soup);
  wait_for_toast(second);
  second(stamp({0, 0}, block));
  wait_for_autosave(second, AutosaveState::written);
  EXPECT_TRUE(second.questions.empty());
  EXPECT_EQ(recovery_files().size(), 2);

  second(SaveFile{folder / "saved.rle"});
  wait_for_autosave(second, AutosaveState::nothing_unsaved);
  ASSERT_EQ(recovery_files().size(), 1);
  EXPECT_EQ(load_pattern(recovery_files()[0]).pattern.cells.bitmap(), glider);
}

TEST_F(RecoveryTest, ADamagedFileIsSetAside) {
  for (const size_t lost : {1, 9, 30}) {
    crash();
    const fs::path file = recovery_files().at(0);
    fs::resize_file(file, fs::file_size(file) - lost);
    Driver sim(setup, small_soup);
    wait_for_toast(sim);
    EXPECT_TRUE(said(sim, "set aside"));
    EXPECT_TRUE(sim.questions.empty());
  }
  EXPECT_EQ(files_ending(".damaged").size(), 3);
}

TEST_F(RecoveryTest, ReadsVersionOneAndLeavesALaterVersionAlone) {
  for (const char* version : {"1", "3"}) {
    fs::create_directories(folder / "state" / (std::string("recovery-") + version));
    folder.write(
        std::string("state/recovery-") + version + "/board.rle.gz",
        std::string("#C warplife recovery file, version ") + version + "\nx=2,y=2\n2o$2o!");
  }
  Driver sim(setup, small_soup);
  EXPECT_EQ(sim(Answer{next_question(sim).id, true}).extent.population, 4);
  EXPECT_TRUE(said(sim, "later version"));
  EXPECT_TRUE(fs::exists(folder / "state/recovery-3/board.rle.gz"));
}

TEST_F(RecoveryTest, AutosaveIsOffForALargeSoup) {
  Driver sim(setup, SoupBoard{{.size = {11600, 11600}}});
  sim.post(Apply{FillArea{{0, 0, 2, 2}}});
  wait_for_autosave(sim, AutosaveState::too_large);
  EXPECT_LT(gpu->cells_read, 1000);
  sim.post(Apply{FillArea{{-5800, -5800, 11600, 11599}}});
  wait_for_autosave(sim, AutosaveState::written);
}

TEST_F(RecoveryTest, AutosaveIsOffForALargeTree) {
  setup.engine.name = "hashlife";
  Driver sim(setup, Pattern{.cells = Cells(block, {-9, -9})});
  const Box field{0, 0, 11600, 11600};
  sim.post(Apply{FillArea{field, {.density = 0.5}}});
  wait_for_autosave(sim, AutosaveState::too_large);
  EXPECT_TRUE(files_ending(".gz").empty());
  sim.post(Apply{FillArea{field}});
  wait_for_autosave(sim, AutosaveState::written);
}

TEST_F(RecoveryTest, TheEmptySpaceOfADenseBoardIsNotRead) {
  Driver sim(setup, SoupBoard{{{12000, 12000}, Edges::clamp}, no_cells});
  sim.post(stamp({-6000, -6000}, block));
  sim.post(stamp({5997, 5997}, glider));
  wait_for_autosave(sim, AutosaveState::written);
  EXPECT_LT(gpu->cells_read, 100000);
  const Pattern kept = after_a_kill().work.at(0).pattern;
  EXPECT_EQ(kept.cells,
            Cells(block, {-6000, -6000}).blended(Cells(glider, {5997, 5997}), Blend::add));
  EXPECT_EQ(kept.grid, (Grid{{12000, 12000}, Edges::clamp}));
}

TEST_F(RecoveryTest, AGunAtGeneration2To100IsAutosavedWhole) {
  const Description about{"Gun", "Gosper", {"Period 30", "", "#x = 1"}};
  Driver sim(setup, Pattern{.cells = Cells(gosper_gun), .description = about});
  sim(GoTo{far});
  sim(stamp({-far, 7}, block));
  const Cells cells = sim.live_cells();
  // It is left at once, so the file may have to be written from the history.
  sim(stamp({-far, -7}, block));
  sim(Clear{});
  wait_for_autosave(sim, AutosaveState::written);
  const Pattern kept = after_a_kill().work.at(0).pattern;
  EXPECT_EQ(kept.cells, cells.blended(Cells(block, {-far, -7}), Blend::add));
  EXPECT_EQ(kept.generation, far);
  EXPECT_EQ(kept.description, about);
}

// The first release deletes a folder with no board.rle.gz, sets aside a file that it cannot parse,
// and leaves one with a later version alone.
TEST_F(RecoveryTest, WhatTheFirstReleaseCannotReadIsMarkedAsALaterVersion) {
  const Pattern plain{.cells = Cells(glider, {3, -4}), .rule = parse_rule("B36/S23")};
  std::vector<Pattern> beyond(6, plain);
  beyond[0].generation = power_of_two(63);
  beyond[1].cells = Cells(glider, {power_of_two(61), 0});
  beyond[2].cells = plain.cells.blended(Cells(block, {1000000, 1000000}), Blend::add);
  beyond[3].rule = Rule::history(Rule());
  beyond[4].grid = Grid{{30, 30}, klein_bottle};
  beyond[5] = parse_pattern(
                  "#CXRLE Pos=0,0\nx = 2, y = 1, rule = Gone\nAB!\n"
                  "@RULE Gone\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n")
                  .pattern;
  const auto files = RecoveryFolder::create(folder / "state");
  const auto version = [&] { return load_pattern(files->file()).pattern.description.comments; };
  for (const Pattern& pattern : beyond) {
    files->write(pattern);
    EXPECT_EQ(version(), std::vector<std::string>{"warplife recovery file, version 2"});
    EXPECT_EQ(load_pattern(files->file()).pattern.cells.population(), 0);
    EXPECT_EQ(after_a_kill().work.at(0).pattern, pattern);

    files->write(plain);
    EXPECT_EQ(version(), std::vector<std::string>{"warplife recovery file, version 1"});
    EXPECT_FALSE(fs::exists(files->tree_file()));
    EXPECT_EQ(after_a_kill().work.at(0).pattern, plain);
  }
}

TEST_F(RecoveryTest, ATreeFileIsSetAsideWhicheverFileIsDamaged) {
  for (const bool tree_is_damaged : {false, true}) {
    {
      const auto files = RecoveryFolder::create(folder / "state");
      files->write({.cells = Cells(glider, {far, 0})});
      const fs::path file = tree_is_damaged ? files->tree_file() : files->file();
      fs::resize_file(file, fs::file_size(file) - 9);
    }
    const Leftovers found = find_leftovers(folder / "state");
    EXPECT_TRUE(found.work.empty());
    EXPECT_THAT(found.warnings, testing::ElementsAre(HasSubstr(".mc.gz.damaged")));
  }
  EXPECT_EQ(files_ending(".mc.gz.damaged").size(), 2);
}

TEST_F(RecoveryTest, ABoardThatIsLostWithTheGpuKeepsItsAutosave) {
  setup.history_budget = 2000;
  {
    setup.engine.name = "pretend";
    Driver sim(setup, Pattern{.cells = Cells(soup_bitmap({200, 200}, {}))});
    sim.post(stamp({0, 0}, block, 1));
    wait_for_autosave(sim, AutosaveState::written);
    gpu->lost = true;
    sim(Step{});
    EXPECT_TRUE(said(sim, "the board is lost"));
  }
  EXPECT_EQ(recovery_files().size(), 1);
}

TEST_F(RecoveryTest, SaysWhenAutosaveFails) {
  setup.recovery_directory = folder.write("a file", "") / "state";
  Driver sim(setup, small_soup);
  sim.post(stamp({0, 0}, block));
  wait_for_autosave(sim, AutosaveState::failed);
  EXPECT_TRUE(said(sim, "Autosave failed"));
}

TEST(Xdg, FollowsTheSpecification) {
  setenv("HOME", "/home/someone", 1);
  setenv("XDG_CONFIG_HOME", "/config", 1);
  setenv("XDG_STATE_HOME", "relative", 1);
  EXPECT_EQ(config_directory(), "/config/warplife");
  EXPECT_EQ(state_directory(), "/home/someone/.local/state/warplife");
  unsetenv("HOME");
  EXPECT_EQ(state_directory(), std::nullopt);
}

TEST_F(RecoveryTest, AnEditThatIsRedoneFromFarBehindHasItsFileAtOnce) {
  setup.engine.name = "pretend";
  Driver sim(setup, SoupBoard{{{40, 30}}, no_cells});
  sim(Step{5});
  sim(stamp({3, -4}, glider));
  sim(Undo{});
  sim(GoTo{0});
  wait_for_autosave(sim, AutosaveState::nothing_unsaved);
  gpu->hangs = true;
  sim.post(Redo{});
  sim.wait_for([](const Status& now) { return now.autosave == AutosaveState::written; });
  EXPECT_EQ(recovery_files().size(), 1);
}

}  // namespace
}  // namespace warplife
