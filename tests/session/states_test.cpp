// Drawing and choosing rules with more than two states, and grids that are open one way.
#include "core/life/states.hpp"

#include <gmock/gmock.h>

#include "app/session/drawing_state.hpp"
#include "app/session/presets.hpp"
#include "core/life/state_looks.hpp"
#include "render/palette.hpp"
#include "tests/session/at_keys.hpp"

namespace warplife {
namespace {

class States : public AtKeys {
 protected:
  void start(const char* rule, Topology edges = Edges::dead, Soup soup = no_cells) {
    session.post(command::NewBoard{{{{32, 32}, edges, parse_rule(rule)}, soup}});
    session.post(command::SetViews{{{centred(Size{32, 32})}}});
    settle();
  }

  void draw(const char* tool, const Place& from, const Place& to) {
    const bool on_its_own = shown_in_state(*session.status, from, session.editor.state);
    post_any(session,
             begin_drag(session.editor,
                        {.tool = &find_tool(tool), .cell = from, .on_live_cell = on_its_own}));
    post_any(session, continue_drag(session.editor, to, {}));
    post_any(session, end_drag(session.editor));
    settle();
  }

  Cells board() {
    sim(command::ReadArea{centred(Size{32, 32})});
    return std::exchange(sim.areas, {}).at(0).pattern.cells;
  }

  void choose(std::string_view name) {
    choose_preset(session, *std::ranges::find(named_rules(), name, &NamedRule::name));
    settle();
  }
};

TEST_F(States, EveryToolDrawsInTheChosenStateOverAnyOther) {
  session.editor.soup.density = 1;
  for (const char* tool : {"Pencil", "Line", "Rectangle", "Spray"}) {
    SCOPED_TRACE(tool);
    start("WireWorld");
    for (const int state : {3, 1, 2}) {
      choose_state(session, state);
      draw(tool, {0, 0}, {5, 0});
      EXPECT_EQ(state_counts(board()).at(state), board().population());
      EXPECT_EQ(state_at(board(), {3, 0}), state);
    }
    press("Ctrl+Z");
    EXPECT_EQ(state_at(board(), {3, 0}), 1);
  }
}

TEST_F(States, ThePencilErasesOnlyFromACellOfItsOwnState) {
  start("WireWorld");
  choose_state(session, 3);
  draw("Pencil", {0, 0}, {5, 0});
  draw("Pencil", {2, 0}, {3, 0});
  EXPECT_EQ(board().population(), 4);
}

TEST_F(States, KeysGoRoundTheStatesAndTheEyedropperTakesOne) {
  start("345/2/4");
  press(",");
  EXPECT_EQ(session.editor.state, 3);
  draw("Pencil", {1, 1}, {1, 1});
  press(".");
  EXPECT_EQ(session.editor.state, 1);

  press("I");
  pick_state_at(session, {0, 0});
  settle();
  EXPECT_EQ(session.editor.tool->name, "Eyedropper");
  pick_state_at(session, {1, 1});
  settle();
  EXPECT_EQ(session.editor.state, 3);
  EXPECT_EQ(session.editor.tool->name, "Pencil");

  press("I");
  start("Life");
  keep_state_in_rule(session);
  EXPECT_EQ(session.editor.state, 1);
  EXPECT_EQ(session.editor.tool->name, "Pencil");
}

TEST_F(States, MarksAreSelectedButNotCounted) {
  start("LifeHistory");
  draw("Line", {0, 0}, {2, 0});
  press("Space");
  press("Ctrl+A");
  EXPECT_EQ(session.editor.selection, Box(0, -1, 3, 3));
  EXPECT_EQ(session.status->population, Int(3));
  EXPECT_EQ(session.status->selected.value().population, 3);
}

TEST_F(States, APresetStartsASoupAgainButKeepsADrawing) {
  start("Life", Edges::torus, {.density = 0.1});
  press("Tab");
  choose("WireWorld");
  EXPECT_EQ(board().population(), 0);
  choose("Majority");
  EXPECT_EQ(session.status->generation, 0);
  EXPECT_NEAR(to_double(board().population()), 512, 60);

  draw("Line", {0, 0}, {9, 0});
  const Cells drawn = board();
  choose("Star Wars");
  EXPECT_EQ(session.status->spec.rule.states(), 4);
  EXPECT_EQ(board().occupied(), drawn);
}

TEST_F(States, OnATubeASelectionIsNudgedAlongItButNotOffIt) {
  start("Life", {{Edges::open}, {}});
  EXPECT_FALSE(border(*session.status));
  draw("Pencil", {5000, 15}, {5000, 15});
  press("Ctrl+A");
  press("Shift+Right");
  press("Shift+Down");
  EXPECT_EQ(session.status->extent.bounds, Box(5001, 15, 1, 1));
}

TEST_F(States, AChangeOfRuleOrSizeSaysWhatItLoses) {
  const auto says = [&](const command::Reshape& change) {
    session.post(change);
    settle();
    const std::vector<Toast> said = std::exchange(sim.toasts, {});
    return said.empty() ? "" : said.front().text;
  };
  start("WireWorld");
  choose_state(session, 2);
  draw("Line", {0, 0}, {9, 0});
  EXPECT_EQ(says({.rule = parse_rule("/2/3")}), "");
  EXPECT_EQ(says({.size = Size{20, 20}}), "");
  EXPECT_THAT(says({.rule = Rule()}), testing::StartsWith("The states"));
  EXPECT_THAT(says({.size = Size{18, 18}}), testing::StartsWith("The cells"));
}

TEST_F(States, ATubeKeepsItsSideWhenItBecomesAnotherGrid) {
  start("Life", {{Edges::open}, {}}, {.density = 0.3});
  for (const Topology& edges : {Topology({}, {Edges::open}), Topology(Edges::torus)}) {
    session.post(command::Reshape{.edges = edges});
    settle();
  }
  EXPECT_EQ(session.status->spec.size, (Size{32, 32}));
}

TEST(StateColours, StandOutFromEveryPalettesGround) {
  for (const render::Palette& palette : render::palettes) {
    const render::Colour alive = state_colour_on(palette, state_colours(parse_rule("/2/3"))[1]);
    EXPECT_GT(std::abs(int(alive >> 8 & 255) - int(palette.dead >> 8 & 255)), 128) << palette.name;
  }
}

}  // namespace
}  // namespace warplife
