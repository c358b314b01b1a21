// Nudging, advancing and reshaping a selection or a paste, by their keys.
#include <gmock/gmock.h>

#include "tests/session/at_keys.hpp"

namespace warplife {
namespace {

using namespace command;
using testing::HasSubstr;

class Selection : public AtKeys {
 protected:
  void select(const Box& area) {
    session.editor.selection = area;
    settle();
  }

  void press_times(int times, const std::string& key) {
    while (times-- > 0) press(key);
  }

  Cells both(const Place& near_by, const Place& far_by) const {
    return glider.moved(near_by).blended(glider.moved(far + far_by), Blend::add);
  }
};

TEST_F(Selection, IsNudgedAndAdvancedFarOutAndEachIsUndone) {
  const Box tight = glider.frame().moved(far);
  select(tight);
  for (const char* key : {"Shift+Left", "Shift+Left", "Shift+Right", "Shift+Up", "Shift+Up",
                          "Shift+Up", "Shift+Down"})
    press(key);
  EXPECT_EQ(sim.live_cells(), both({}, {-1, -2}));

  press_times(4, "Ctrl+Space");
  EXPECT_EQ(sim.live_cells(), both({}, {0, -1}));
  EXPECT_EQ(session.editor.selection, Box(-1, -2, 4, 4).moved(far));
  EXPECT_EQ(session.status->selected.value().population, 5);

  press_times(8, "Shift+Space");
  EXPECT_EQ(sim.live_cells(), both({2, 2}, {0, -1}));
  EXPECT_EQ(session.status->generation, 0);
  EXPECT_TRUE(session.status->unsaved);

  press("Shift+Del");
  EXPECT_EQ(sim.live_cells(), glider.moved(far + Place{0, -1}));

  press("Esc");
  press_times(1 + 4 + 8 + 1, "Ctrl+Z");
  EXPECT_EQ(sim.live_cells(), pair);
  EXPECT_EQ(session.editor.selection, tight);
  EXPECT_TRUE(sim.toasts.empty());
}

TEST_F(Selection, OfAllDoesNotGoByACountThatLags) {
  const auto press_while_it_lags = [&](const Extent& lagging) {
    Status status = *session.status;
    status.extent = lagging;
    status.extent_stale = true;
    session.status = std::make_shared<const Status>(std::move(status));
    press("Ctrl+A");
  };
  for (const Extent& lagging : {Extent{}, {5, glider.frame()}}) {
    press("Ctrl+K");
    press_while_it_lags(lagging);
    EXPECT_EQ(session.editor.selection, pair.bounds());
  }
  press("Del");
  press_while_it_lags({5, glider.frame()});
  EXPECT_FALSE(session.editor.selection);
}

TEST_F(Selection, ComesBackWithTheUndoOfARun) {
  select(glider.frame());
  press("Shift+Right");
  press("Tab");
  select({50, 50, 2, 2});
  press("Ctrl+Z");
  EXPECT_EQ(sim.live_cells(), both({1, 0}, {}));
  EXPECT_EQ(session.editor.selection, glider.frame().moved({1, 0}));
}

TEST_F(Selection, TunesACollisionUntilItMakesABlock) {
  const Cells mirrored = glider.turned(Turn::flip_x).moved({14, 0});
  open(glider.blended(mirrored, Blend::add));
  select(mirrored.frame());
  session.settings.step = 200;
  const Bitmap block = picture("oo/oo");
  for (int attempt = 1; attempt <= 40; ++attempt) {
    press(attempt % 5 == 0 ? "Shift+Left" : "Ctrl+Space");
    const Cells setup = sim.live_cells();
    ASSERT_EQ(setup.population(), 10);
    press("Tab");
    const bool made = sim.live_cells().bitmap() == block;
    press("Ctrl+Z");
    ASSERT_EQ(sim.live_cells(), setup);
    if (made) return;
  }
  FAIL() << "no attempt made a block";
}

TEST_F(Selection, ShrinksExtendsAndFits) {
  const Box tight = glider.frame().moved(far);
  select(tight.grown(power_of_two(100)));
  EXPECT_EQ(session.status->selected.value().population, 5);
  press("S");
  EXPECT_EQ(session.editor.selection, tight);
  EXPECT_TRUE(session.navigation.camera().visible().contains(tight));
  press("Shift+X");
  EXPECT_EQ(session.editor.selection, tight.grown(1));

  select({9, 9, 4, 4});
  press("Shift+S");
  EXPECT_THAT(sim.toasts.at(0).text, HasSubstr("no live cells"));
  press("Shift+F");
  EXPECT_TRUE(session.navigation.camera().visible().contains(Box{9, 9, 4, 4}));
}

TEST_F(Selection, IsExtendedByShiftAndAClick) {
  const auto shift_click = [&](const Place& cell) {
    session.editor.selection = Box{0, 0, 10, 10};
    begin_drag(session.editor, {.tool = &find_tool("Select"), .cell = cell, .shift = true});
    EXPECT_FALSE(end_drag(session.editor));
    return session.editor.selection;
  };
  EXPECT_EQ(shift_click({14, 3}), Box(0, 0, 15, 10));
  EXPECT_EQ(shift_click({8, -2}), Box(0, -2, 10, 12));
  EXPECT_EQ(shift_click({-1, 11}), Box(-1, 0, 11, 12));
  EXPECT_EQ(shift_click({7, 2}), Box(0, 2, 8, 8));
}

TEST_F(Selection, IsNotNudgedOffABoard) {
  session.post(OpenPattern{{.cells = glider, .grid = Grid{{8, 8}, Edges::dead}}});
  select(glider.frame());
  press_times(3, "Shift+Right");
  EXPECT_EQ(sim.live_cells(), glider.moved({1, 0}));
  EXPECT_THAT(session.toasts.at(0).toast.text, HasSubstr("edge of the board"));
}

TEST_F(Selection, IsNotDraggedFlippedOrTurnedOffABoard) {
  const Box sloppy{0, 0, 12, 3};  // The board ends at 4.
  for (const Edges edges : {Edges::dead, Edges::torus}) {
    session.post(OpenPattern{{.cells = glider, .grid = Grid{{8, 8}, edges}}});
    select(sloppy);
    const auto expect_refusal = [&](const char* words) {
      EXPECT_EQ(sim.live_cells(), glider);
      EXPECT_EQ(session.editor.selection, sloppy);
      EXPECT_THAT(std::exchange(sim.toasts, {}).at(0).text, HasSubstr(words));
    };
    drag_selection({2, 0});
    expect_refusal("2 of its 5 live cells");
    press("X");
    expect_refusal("5 of its 5 live cells");
    press(">");
    expect_refusal("5 of its 5 live cells");
    drag_selection({1, 0});
    EXPECT_EQ(sim.live_cells(), glider.moved({1, 0}));
  }
}

TEST_F(Selection, APasteSaysWhenItChangesStates) {
  open({});
  paste_text("x = 2, y = 1, rule = WireWorld\n2A!", {});
  EXPECT_THAT(session.toasts.back().toast.text, testing::EndsWith("its rule, B3/S23."));
  paste_text("x = 2, y = 1, rule = WireWorld\nAC!", {});
  EXPECT_THAT(session.toasts.back().toast.text, HasSubstr("took its highest"));
  paste_text("x = 2, y = 1, rule = LifeHistory\nAB!", {});
  EXPECT_THAT(session.toasts.back().toast.text, HasSubstr("marks"));
}

TEST_F(Selection, APasteEndsTheLastOnesRefusal) {
  open({});
  attempt(session, [&] { paste_text("nonsense", {}); });
  EXPECT_EQ(session.toasts.size(), 1);
  paste_text("soup:warplife_1506", {});
  EXPECT_TRUE(session.toasts.empty());
  EXPECT_EQ(session.status->extent.population, 133);
}

TEST_F(Selection, APasteIsNudgedAndAdvancedBeforeItLands) {
  open({});
  start_paste(session, {.cells = glider});
  const Cells at_first = floating(session.editor, far)->placed();
  press("Shift+Up");
  press_times(12, "Ctrl+Space");
  EXPECT_FALSE(session.status->unsaved);
  paste_at(session, far);
  settle();
  EXPECT_EQ(sim.live_cells(), at_first.moved({3, 2}));

  start_paste(session, {.cells = glider});
  EXPECT_EQ(floating(session.editor, far)->placed(), at_first);
}

TEST_F(Selection, AReadThatFailedDoesNotTakeTheNextOnesAnswer) {
  select(glider.frame());
  press_key(session, "Ctrl+C", /*repeated=*/false);
  session.commands.clear();  // It gets no answer.
  start_paste(session, {.cells = Cells(picture(".../ooo/..."))});
  press("Ctrl+Space");
  EXPECT_EQ(session.editor.paste->bitmap(), picture(".o./.o./.o."));
  EXPECT_FALSE(session.copied);
  EXPECT_TRUE(session.awaiting_cells.empty());
}

TEST_F(Selection, ARunOfNudgesSparesWhatItPassesOver) {
  const Cells other = glider.moved({-7, 1});
  const Cells two = glider.blended(other, Blend::add);
  open(two);
  select(glider.frame());
  press_times(13, "Shift+Left");
  EXPECT_EQ(sim.live_cells(), other.blended(glider.moved({-13, 0}), Blend::add).trimmed());
  press_times(13, "Shift+Right");
  EXPECT_EQ(sim.live_cells(), two);

  // Selecting afresh takes all that is there.
  press_times(7, "Shift+Left");
  const Box over_the_other = *session.editor.selection;
  press("Esc");
  select(over_the_other);
  press_times(9, "Shift+Up");
  EXPECT_EQ(sim.live_cells().crop(over_the_other).population(), 0);
  press_times(2, "Ctrl+Z");
  EXPECT_EQ(sim.live_cells(), two);
  EXPECT_EQ(session.editor.selection, glider.frame());
}

}  // namespace
}  // namespace warplife
