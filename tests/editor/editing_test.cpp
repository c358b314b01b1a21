// The tools, the keys and the settings, with events but no window.
#include <gtest/gtest.h>

#include <set>

#include "app/panels/panels.hpp"
#include "app/session/actions.hpp"
#include "app/window/input.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

// A cell is one pixel, and cell (0, 0) is pixel (0, 0).
class Editing : public testing::Test {
 protected:
  Editing() {
    session.status = std::make_shared<Status>(Status{.spec = {board.size()}, .area = area});
    session.actions = make_actions({});
    session.layout.board = area;
    session.navigation.update(*session.status, area, 1, 1);
    session.navigation.look_at(render::centre_of(area));
    session.navigation.update(*session.status, area, 1, 1);
  }

  void send(const Event& event, Claims claims = {}) { input.route(session, {&event, 1}, claims); }
  void key(const char* chord) { send(event::Key{.chord = chord}); }

  void drag(const std::vector<Point>& path, Button button = Button::left) {
    for (const Point& pixel : path) {
      send(event::Move{render::to_vector(pixel)});
      if (&pixel == &path.front()) send(event::Click{button, true});
    }
    send(event::Click{button, false});
  }

  // Lands the paint that was posted, and returns how many undo steps it is.
  size_t paint() {
    std::set<uint64_t> strokes;
    for (const Command& posted : std::exchange(session.commands, {})) {
      const auto& apply = std::get<command::Apply>(posted);
      const auto& edit = std::get<Paint>(apply.edit);
      for (const Cells& patch : edit.patches) {
        board.paste(to_point(patch.frame().corner()), patch.bitmap(), edit.blend);
      }
      strokes.insert(apply.stroke);
    }
    return strokes.size();
  }

  static constexpr Rect area{0, 0, 700, 400};
  Bitmap board{area.size()};
  Session session;
  Input input;
};

TEST_F(Editing, AFastStrokeHasNoGapsAndIsOneStep) {
  drag({{3, 390}, {690, 10}, {3, 390}, {3, 391}});
  EXPECT_EQ(paint(), 1);
  for (int64_t x = 3; x < 690; ++x) {
    const Rect column = board.crop({x, 0, 1, 400}).live_cells().bounds;
    const Rect next = board.crop({x + 1, 0, 1, 400}).live_cells().bounds;
    ASSERT_FALSE(intersection(column.grown(1), next).empty()) << x;
  }
}

TEST_F(Editing, ALongDiagonalCostsItsLength) {
  uint64_t bytes = 0;
  Int cells = 0;
  for (const Cells& patch : trace({{{{0, 0}, {65535, 65535}}}}, 1, 1).patches) {
    bytes += Bitmap::bytes_for(size_of(patch.frame()));
    cells += patch.population();
  }
  EXPECT_EQ(cells, 65536);
  EXPECT_LE(bytes, 65536 * 32);
}

TEST_F(Editing, TheBrushIsRoundAndTheEraserErases) {
  session.editor.brushes[session.editor.tool] = 7;
  drag({{3, 3}});
  key("F3");
  drag({{3, 3}});
  EXPECT_EQ(paint(), 2);
  EXPECT_EQ(board.crop({0, 0, 7, 7}),
            picture("..ooo../.o...o./o.....o/o.....o/o.....o/.o...o./..ooo.."));
}

TEST_F(Editing, ShapesLandOnlyOnReleaseAndEscapeDropsThem) {
  key("F7");
  drag({{3, 2}, {90, 90}, {0, 0}});
  send(event::Click{Button::left, true});
  send(event::Move{{50, 50}});
  key("Esc");
  send(event::Click{Button::left, false});
  EXPECT_EQ(paint(), 1);
  EXPECT_EQ(board.crop(board.live_cells().bounds), picture("oooo/o..o/oooo"));
}

TEST_F(Editing, TheSprayKeepsItsDensityHoweverOftenItPasses) {
  key("F8");
  drag({{0, 50}, {699, 50}, {0, 50}, {333, 50}, {699, 50}});
  paint();
  EXPECT_NEAR(board.live_cells().population / (700.0 * 16), 0.25, 0.02);
}

TEST_F(Editing, ASelectionIsMadeMovedTurnedAndDropped) {
  key("F4");
  drag({{14, 12}, {10, 10}});
  EXPECT_EQ(session.editor.selection, (Box{10, 10, 5, 3}));
  EXPECT_TRUE(session.commands.empty());

  drag({{11, 11}, {40, 40}, {31, 12}});
  const auto move = std::get<MoveArea>(std::get<command::Apply>(session.commands.back()).edit);
  EXPECT_EQ(move.area, (Box{10, 10, 5, 3}));
  EXPECT_EQ(move.by, (Place{20, 1}));
  send(event::Character{'>'});
  EXPECT_EQ(session.editor.selection, (Box{31, 10, 3, 5}));
  drag({{200, 200}});
  EXPECT_FALSE(session.editor.selection);
}

TEST_F(Editing, APasteTurnsLandsByItsBlendAndMentionsAnotherRule) {
  board.fill({0, 0, 3, 3}, {.density = 1});
  start_paste(session,
              {.cells = Cells(picture("oo./.../...")), .rule = Rule(LifeLike{.birth = 4})});
  EXPECT_EQ(session.toasts.size(), 1);
  session.editor.paste_blend = Blend::toggle;
  send(event::Character{'<'});
  key("Y");
  drag({{1, 1}});
  paint();
  EXPECT_EQ(board.crop({0, 0, 3, 3}), picture(".oo/.oo/ooo"));
  EXPECT_FALSE(session.editor.paste);
}

TEST_F(Editing, TheMiddleButtonPansAndDrawsNothing) {
  drag({{100, 100}, {130, 90}}, Button::middle);
  EXPECT_TRUE(session.commands.empty());
  EXPECT_EQ(session.navigation.camera().cell_at({130, 90}), (Place{100, 100}));
}

TEST_F(Editing, WhatAPanelClaimsDoesNothingToTheBoard) {
  send(event::Move{{5, 5}});
  send(event::Click{Button::left, true}, {.pointer = true});
  send(event::Move{{50, 50}});
  send(event::Click{Button::left, false});
  send(event::Key{.chord = "Space"}, {.keys = true});
  send(event::Character{'+'}, {.keys = true});
  EXPECT_TRUE(session.commands.empty());
}

TEST_F(Editing, ADroppedFileIsOpened) {
  send(event::Drop{"gun.rle"});
  EXPECT_EQ(std::get<command::OpenFile>(session.commands.at(0)).path, "gun.rle");
}

TEST(Actions, EachHasItsOwnLabelAndKeysInAMenuThatExists) {
  std::set<std::string> labels;
  std::set<std::string> keys;
  for (const Action& action : make_actions(make_panels())) {
    EXPECT_TRUE(labels.insert(action.label).second) << action.label;
    EXPECT_EQ(std::ranges::count(menu_names, action.menu), 1) << action.menu;
    for (const std::string& key : action.keys) EXPECT_TRUE(keys.insert(key).second) << key;
  }
}

TEST(Actions, TheManualListsEveryKey) {
  std::string manual = contents_of(WARPLIFE_SOURCE_DIR "/docs/using.md");
  manual.erase(manual.find("## Keys that differ"));  // Those may mean something else.
  for (const Action& action : make_actions(make_panels())) {
    for (const std::string& key : action.keys) {
      EXPECT_NE(manual.find("`" + key + "`"), std::string::npos) << action.label << ": " << key;
    }
  }
}

TEST(Settings, ComeBackAsTheyWereSaved) {
  const ScratchFolder folder;
  // Each is away from its default.
  Settings settings{.palette = 2,
                    .grid = false,
                    .hexagons = false,
                    .trails = false,
                    .inset = false,
                    .names = false,
                    .sidebar = false,
                    .welcomed = true,
                    .at_end = AtEnd::pause,
                    .step = 100,
                    .library_folder = "/patterns"};
  for (const char* name : {"a.rle", "ü.rle", "a.rle"}) {
    remember_file(settings, folder.write(name, ""));
  }
  remember_file(settings, "xq4_153");
  ASSERT_EQ(settings.recent_files.size(), 2);
  EXPECT_TRUE(settings.recent_files[0].ends_with("/a.rle"));
  save_settings(settings, folder / "new/settings.json");
  EXPECT_EQ(load_settings(folder / "new/settings.json").settings, settings);
  settings.step = power_of_two(200) + 1;
  save_settings(settings, folder / "new/settings.json");
  EXPECT_EQ(load_settings(folder / "new/settings.json").settings, settings);
}

TEST(Settings, ALaterFormatIsReadAsFarAsItIsKnown) {
  const ScratchFolder folder;
  const LoadedSettings loaded = load_settings(
      folder.write("settings.json", R"({"format": 7, "grid": false, "palette": "?", "new": 1})"));
  EXPECT_EQ(loaded.settings, Settings{.grid = false});
  EXPECT_FALSE(loaded.warning);
}

TEST(Settings, ADamagedFileIsSetAsideWithAMessage) {
  for (const char* damaged :
       {"", "{\"format\": 1, \"gr", "[]", "{}", R"({"format": 1, "grid": 3})"}) {
    const ScratchFolder folder;
    const LoadedSettings loaded = load_settings(folder.write("settings.json", damaged));
    EXPECT_EQ(loaded.settings, Settings{});
    EXPECT_TRUE(loaded.warning) << damaged;
    EXPECT_FALSE(std::filesystem::exists(folder / "settings.json"));
    EXPECT_EQ(contents_of(folder / "settings.json.damaged"), damaged);
  }
}

}  // namespace
}  // namespace warplife
