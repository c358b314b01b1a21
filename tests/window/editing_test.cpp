#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/formats/formats.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

// User::board with a picture's top-left at this cell.
Bitmap board_with(Point corner, std::string_view rows, Bitmap board = Bitmap(User::board.size())) {
  board.paste(corner - User::board.corner(), picture(rows), Blend::add);
  return board;
}

Bitmap after(const Bitmap& board, int64_t generations) {
  return oracle(board, Edges::dead, Rule(), generations);
}

Bitmap draw_glider(User& user) {
  user.click({-9, -8});
  user.click({-8, -7});
  user.drag({{-10, -6}, {-8, -6}});
  return board_with({-10, -8}, ".o./..o/ooo");
}

class AtScale : public AtWindow, public testing::WithParamInterface<int> {
  void SetUp() override {
    AtWindow::SetUp();
    if (GetParam() != 1 && !User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  }
};

INSTANTIATE_TEST_SUITE_P(Window, AtScale, testing::Values(1, 2));

TEST_P(AtScale, StrokesCopiesRotatesPastesUndoesAndRewinds) {
  User user(GetParam());
  user.launch_empty();

  // One jump of the pointer, and back over the same cells.
  user.drag({{-10, -8}, {-3, -8}, {-7, -8}, {-10, -8}, {-10, -6}});
  const Bitmap hook = board_with({-10, -8}, "oooooooo/o......./o.......");
  ASSERT_EQ(user.cells(), hook);

  user.keys({"F4"});
  user.drag({{-10, -8}, {-3, -6}});
  user.keys({"ctrl+c"});
  ASSERT_EQ(user.cells(), hook);
  user.keys({"ctrl+v", "greater"});
  user.click({5, -2});
  const Bitmap both = board_with({4, -6}, "ooo/..o/..o/..o/..o/..o/..o/..o", hook);
  ASSERT_EQ(user.cells(), both);

  user.keys({"ctrl+z"});
  ASSERT_EQ(user.cells(), hook);
  user.keys({"ctrl+z"});
  ASSERT_EQ(user.cells(), Bitmap(User::board.size()));
  user.keys({"ctrl+shift+z", "ctrl+shift+z", "Tab"});
  ASSERT_EQ(user.cells(), after(both, 10));
  user.keys({"b", "b"});
  ASSERT_EQ(user.cells(), after(both, 8));

  // The timeline, from its middle to beyond its left end.
  const Rect bar = user.layout().transport;
  const int64_t y = bar.y + bar.height / 2;
  user.drag_pixels({{bar.x + bar.width / 2, y}, {bar.x, y}});
  EXPECT_EQ(user.cells(), both);
  EXPECT_EQ(user.saved_board().generation, 0);
}

TEST_F(AtWindow, KeepsTheCellsThroughEveryEngine) {
  User user;
  user.launch_empty({"--engine", "cpu-array"});
  const Bitmap glider = draw_glider(user);
  int engines = 0;
  do {
    const std::string before = user.title();
    user.keys({"space", "e"});
    ASSERT_EQ(user.cells(), after(glider, ++engines)) << before;
    const std::string engine = before.substr(before.find('['));
    wait_until("the next engine", [&] { return user.title().find(engine) == std::string::npos; });
    RecordProperty("engine_" + std::to_string(engines), engine);
  } while (user.title().find("[cpu-array]") == std::string::npos);

  const auto is_on_the_way = [](const nlohmann::json& row) {
    return row["available"] == true && (row["rules"] == "Life-like" || row["rules"] == "any");
  };
  const auto listed =
      nlohmann::json::parse(Process(user.command({"engines", "--json"})).wait().out);
  EXPECT_EQ(engines, std::ranges::count_if(listed, is_on_the_way));
}

TEST_F(AtWindow, FollowingDoesNotBendAStroke) {
  User user;
  user.launch_empty();
  user.keys({"t"});
  user.click({-10, 6});
  user.saved_board();
  user.drag({{-9, 6}, {9, 6}});
  EXPECT_EQ(user.saved_board().cells.frame(), Box(-10, 6, 20, 1));
}

TEST_F(AtWindow, ErasesFromALiveCellAndWithTheRightButtonButNeverThroughAPanel) {
  User user;
  user.launch_empty();
  user.drag({{-8, -5}, {1, -5}});
  ASSERT_EQ(user.cells(), board_with({-8, -5}, "oooooooooo"));
  user.drag({{-7, -5}, {-6, -5}, {-6, -3}});
  user.drag({{0, -7}, {0, -3}}, 3);
  const Bitmap drawn = board_with({-8, -5}, "o..ooooo.o");
  ASSERT_EQ(user.cells(), drawn);

  // Begun on the side panel, and then on a sheet that covers the board.
  user.drag_pixels({user.layout().sidebar.corner() + Point{40, 30}, user.pixel_of({0, 0})});
  user.keys({"F1"});
  ASSERT_EQ(user.cells(), drawn);
  user.drag({{0, 0}, {3, 3}});
  ASSERT_EQ(user.cells(), drawn);
  user.keys({"Escape"});
  ASSERT_EQ(user.cells(), drawn);
  user.click({0, 0});
  EXPECT_EQ(user.cells(), board_with({0, 0}, "o", drawn));
}

TEST_F(AtWindow, DrawsShapesAndMovesFlipsAndDeletesASelection) {
  User user;
  user.launch_empty();
  user.keys({"F7"});
  user.drag({{-10, -8}, {0, 0}, {-7, -6}});
  user.keys({"F6"});
  user.drag({{-6, -6}, {-4, -4}});
  const char* shape = "oooo.../o..o.../ooooo../.....o./......o";
  ASSERT_EQ(user.cells(), board_with({-10, -8}, shape));

  user.keys({"F4", "ctrl+a"});
  user.drag({{-9, -7}, {-1, -5}});
  ASSERT_EQ(user.cells(), board_with({-2, -6}, shape));
  user.keys({"x"});
  ASSERT_EQ(user.cells(), board_with({-2, -6}, "...oooo/...o..o/..ooooo/.o...../o......"));
  user.keys({"Delete"});
  EXPECT_EQ(user.saved_board().cells.population(), 0);
}

TEST_F(AtWindow, TunesACollisionByNudgingAdvancingAndUndoingRuns) {
  User user;
  user.launch_empty();
  const Bitmap first = draw_glider(user);
  user.keys({"F4", "ctrl+a", "ctrl+c"});
  ASSERT_EQ(user.cells(), first);
  user.keys({"ctrl+v", "x", "shift+Right"});
  user.click({0, -7});
  const char* mirrored = ".o./o../ooo";
  ASSERT_EQ(user.cells(), board_with({0, -8}, mirrored, first));

  user.drag({{-2, -9}, {3, -5}});
  user.keys({"shift+s", "shift+Down", "Tab", "Tab", "Escape", "ctrl+z"});
  ASSERT_EQ(user.cells(), board_with({0, -7}, mirrored, first));

  user.keys({"ctrl+space", "ctrl+space", "ctrl+space", "ctrl+space", "shift+space"});
  ASSERT_EQ(user.cells(), board_with({-1, -6}, mirrored, after(first, 1)));
  user.keys({"shift+Delete"});
  EXPECT_EQ(user.cells(), board_with({-1, -6}, mirrored));
  EXPECT_EQ(user.saved_board().generation, 0);
}

TEST_F(AtWindow, SavesATypedNameAuthorAndCommentsFromWithinTheField) {
  User user;
  user.launch_empty();
  user.click({-9, -8});
  user.keys({"ctrl+i"});
  user.type("Two %s\tMe\tFirst line");
  user.keys({"Return"});
  user.type("Second");
  const Description typed{"Two %s", "Me", {"First line", "Second"}};
  EXPECT_EQ(user.saved_board().description, typed);
  user.keys({"Escape", "Escape", "ctrl+z"});
  const Pattern undone = user.saved_board();
  EXPECT_EQ(undone.cells.population(), 0);
  EXPECT_EQ(undone.description, typed);

  user.keys({"ctrl+i", "End", "a", "b", "ctrl+s"});
  EXPECT_EQ(user.saved_board().description.name, "Two %sab");
  user.keys({"c", "ctrl+q"});
  user.await("Save your edits before you quit?");
}

TEST_F(AtWindow, FillsDeselectsAndScalesByGollysKeys) {
  User user;
  user.launch_empty();
  user.keys({"F4"});
  user.drag({{-8, -6}, {-1, 1}});
  user.keys({"ctrl+5"});
  const Cells filled = user.saved_board().cells;
  ASSERT_GT(filled.population(), 0);
  ASSERT_TRUE(Box(-8, -6, 8, 8).contains(filled.bounds()));
  user.keys({"shift+i", "ctrl+k", "Delete"});
  ASSERT_EQ(user.saved_board().cells.population(), 64 - filled.population());

  // At 4 pixels a cell, once the view has glided there, this is cell (10, 5).
  user.keys({"F2", "4"});
  const Rect board = user.layout().board;
  const Point pixel{board.x + board.width / 2 + 42, board.y + board.height / 2 + 22};
  wait_until("the scale", [&] {
    user.click_pixel(pixel);
    return user.cells({10, 5, 1, 1}) == picture("o");
  });
}

TEST_F(AtWindow, RunsPausesAndGoesToAGeneration) {
  User user;
  user.launch_empty();
  const Bitmap glider = draw_glider(user);
  user.keys({"Return"});
  wait_until("some generations", [&] { return user.saved_board().generation > 3; });
  user.keys({"Return"});
  const int64_t reached = to_int64(user.saved_board().generation);
  EXPECT_EQ(user.cells(), after(glider, reached));

  user.keys({"ctrl+g"});
  user.await("Go to generation");
  user.type("2");
  user.keys({"Return"});
  EXPECT_EQ(user.cells(), after(glider, 2));
}

TEST_F(AtWindow, ExchangesRleWithOtherProgramsAndKeepsItsRule) {
  if (!User::has_own_display()) GTEST_SKIP() << "the clipboard is not ours";
  User user;
  user.launch_empty();
  const Bitmap glider = draw_glider(user);
  user.saved_board();
  user.keys({"ctrl+a", "ctrl+c"});
  user.saved_board();
  const Words xclip = user.on_display({"xclip", "-selection", "clipboard", "-o"});
  EXPECT_EQ(parse_pattern(Process(xclip).wait().out).pattern.cells.bitmap(),
            picture(".o./..o/ooo"));

  const Process owner(user.on_display({"xclip", "-selection", "clipboard", "-quiet"}),
                      "x = 3, y = 1, rule = B36/S23\n3o!\n");
  wait_until("xclip", [&] { return Process(xclip).wait().out.find("B36") != std::string::npos; });
  user.keys({"ctrl+v"});
  user.await("This pattern is for B36/S23");
  user.click({4, -4});
  EXPECT_EQ(user.cells(), board_with({3, -4}, "ooo", glider));
  EXPECT_EQ(user.saved_board().rule, Rule());
}

}  // namespace
}  // namespace warplife
