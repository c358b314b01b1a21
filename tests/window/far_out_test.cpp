// The real window, where neither 64 bits nor a double reach.
#include <gtest/gtest.h>

#include "core/formats/formats.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

void go_to(User& user, const std::string& generation) {
  user.keys({"ctrl+g"});
  user.await("Go to generation");
  user.type(generation);
  user.keys({"Return"});
}

Pattern saved_as_macrocell(User& user, const std::string& name) {
  user.choose_file("ctrl+shift+s", name);
  user.await("Saved " + name);
  return load_pattern(user.home() / name).pattern;
}

TEST_F(AtWindow, AGunGoesTo2To100AndACellIsDrawnBesideItsFirstGlider) {
  User user;
  user.launch(
      {user.home().write("gun.rle",
                         "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5b"
                         "o3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n"),
       "--paused"});
  go_to(user, "2^100");
  const Pattern before = saved_as_macrocell(user, "before.mc");
  ASSERT_EQ(before.generation, power_of_two(100));

  // The stream runs to the lower right, so a point beyond its end is nearest to the first glider.
  const Rect board = user.layout().board;
  const Point pixel{board.x + (board.width + board.height) / 2 - 4, board.bottom() - 4};
  user.keys({"m", "f"});
  wait_until("a view too wide to draw in", [&] {
    user.drag_pixels({pixel}, 3);
    return user.program().err().find("Zoom in to") != std::string::npos;
  });
  user.keys({"z"});
  int saves = 0;
  Cells drawn;
  wait_until("a cell", [&] {
    user.click_pixel(pixel - Point{200, 40});
    const Cells after = saved_as_macrocell(user, std::to_string(++saves) + ".mc").cells;
    drawn = after.blended(before.cells, Blend::toggle).trimmed();
    return drawn.population() > 0;
  });
  EXPECT_EQ(drawn.population(), 1);
  EXPECT_GT(drawn.frame().x, power_of_two(97));
}

TEST_F(AtWindow, DrawsAndPastesOnTheVeryCellsFarFromTheOrigin) {
  User user;
  // Blocks in the corners of User::board, so that the view fits as it does for that.
  const Place far{power_of_two(200) + 12345, -power_of_two(300) - 678};
  const Cells block(picture("oo/oo"), far + User::board.corner());
  Cells expected = block.blended(block.moved({30, 22}), Blend::add);
  save_pattern({.cells = expected}, user.home() / "far.rle");
  user.launch({"far.rle", "--paused"});
  wait_until("the first view", [&] {
    user.drag({{-16, 11}, {-16, -12}}, 3);
    return user.saved_board().cells.population() == 6;
  });
  user.drag({{-16, -11}, {-16, -12}});

  user.drag({{-5, -3}, {-2, -3}, {-2, -2}});
  const Cells hook(picture("oooo/...o"), far + Point{-5, -3});
  expected = expected.blended(hook, Blend::add);
  ASSERT_EQ(user.saved_board().cells, expected);

  user.keys({"F4"});
  user.drag({{-5, -3}, {-2, -2}});
  user.keys({"ctrl+c"});
  user.saved_board();
  user.keys({"ctrl+v", "x"});
  user.click({5, 4});
  EXPECT_EQ(user.saved_board().cells,
            expected.blended(Cells(picture("oooo/o..."), far + Point{3, 3}), Blend::add));
}

}  // namespace
}  // namespace warplife
