// What the window does at the end of a board.
#include "app/session/ending.hpp"

#include <gmock/gmock.h>

#include "tests/session/at_keys.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;
using testing::HasSubstr;

class AtTheEnd : public AtKeys {
 protected:
  AtTheEnd() : AtKeys(/*notices_the_end=*/true) {
    session.post(NewBoard{{{{32, 32}}, {.seed = 3}}});
    settle();
  }

  void choose(std::string_view label) { perform(session, find_action(session, label)); }

  // Returns the generation at which the board ended.
  Int run_to_the_end() {
    session.post(SetSpeed{20'000});
    session.post(command::Run{});
    settle();
    session.status = std::make_shared<const Status>(
        sim.wait_for([](const Status& status) { return status.ending && status.ending->exact; }));
    Int since = session.status->ending->since;
    wait(Seconds(0));
    return since;
  }

  void wait(Seconds time) {
    act_on_ending(session, now += time);
    settle();
  }

  Instant now;
};

TEST(EndingText, SaysWhatAndSinceWhen) {
  EXPECT_EQ(ending_text({1, 130, true, true}), "Died at generation 130");
  EXPECT_EQ(ending_text({1, 7, true}), "Frozen since generation 7");
  EXPECT_EQ(ending_text({8192, 1103, true}), "Period 8,192 since generation 1,103");
  EXPECT_EQ(ending_text({2, 5000}), "Period 2 by generation 5,000");
  EXPECT_EQ(ending_text({.period = 1, .since = 176, .exact = true, .ships = true}),
            "Frozen, but for ships, since generation 176");
  EXPECT_EQ(ending_text({1, 4, true, true, true}), "Only ships since generation 4");
}

TEST_F(AtTheEnd, ItKeepsRunningUntilEndIsPressed) {
  const Int since = run_to_the_end();
  wait(Seconds(5));
  EXPECT_TRUE(session.status->running);
  press("End");
  EXPECT_EQ(session.status->generation, since);
}

TEST_F(AtTheEnd, ItPausesThereOnceAndAgainAfterARewind) {
  choose("Pause there");
  const Int since = run_to_the_end();
  EXPECT_FALSE(session.status->running);
  EXPECT_EQ(session.status->generation, since);
  run_to_the_end();
  EXPECT_TRUE(session.status->running);

  press("Ctrl+R");
  wait(Seconds(0));
  run_to_the_end();
  EXPECT_FALSE(session.status->running);
  EXPECT_EQ(session.status->generation, since);
}

TEST_F(AtTheEnd, SoupsFollowOneAnotherAfterAMoment) {
  choose("Start the next soup");
  session.editor.soup_size = Size{8, 8};
  session.editor.symmetry = Symmetry::c2_4;
  const uint64_t seed = session.editor.soup.seed;
  for (int soup = 1; soup <= 2; ++soup) {
    const uint64_t board = session.status->board;
    run_to_the_end();
    EXPECT_EQ(session.status->board, board);
    wait(Seconds(2));
    EXPECT_NE(session.status->board, board);
    EXPECT_EQ(session.editor.soup.seed, seed + soup);
    EXPECT_TRUE(session.status->running);
  }
}

TEST_F(AtTheEnd, NoSoupTakesThePlaceOfADrawingOrAPattern) {
  choose("Start the next soup");
  for (const bool drawn : {true, false}) {
    session.post(drawn ? Command(Apply{Paint{{glider}}}) : OpenPattern{{.cells = glider}});
    settle();
    const uint64_t board = session.status->board;
    run_to_the_end();
    wait(Seconds(5));
    EXPECT_EQ(session.status->board, board);
    EXPECT_FALSE(session.status->running);
    EXPECT_THAT(session.toasts.back().toast.text, HasSubstr("not an untouched soup"));
  }
}

TEST_F(AtTheEnd, ASoupThatIsSavedWhileItWaitsToGiveWayPausesOnce) {
  const ScratchFolder folder;
  choose("Start the next soup");
  const uint64_t board = session.status->board;
  const Int since = run_to_the_end();
  session.post(SaveFile{folder / "soup.rle"});
  settle();
  session.status = std::make_shared<const Status>(
      sim.wait_for([](const Status& status) { return !status.file.path.empty() && !status.busy; }));
  wait(Seconds(0.5));
  EXPECT_FALSE(session.status->running);
  EXPECT_EQ(session.status->generation, since);

  run_to_the_end();
  wait(Seconds(5));
  EXPECT_TRUE(session.status->running);
  EXPECT_EQ(session.status->board, board);
}

TEST_F(AtTheEnd, TheChoiceIsRemembered) {
  const ScratchFolder folder;
  choose("Start the next soup");
  save_settings(session.settings, folder / "settings.json");
  EXPECT_EQ(load_settings(folder / "settings.json").settings.at_end, AtEnd::next_soup);
}

}  // namespace
}  // namespace warplife
