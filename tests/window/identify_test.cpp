// The Identify panel, and the pointer's names.
#include <gmock/gmock.h>

#include "tests/window/user.hpp"

namespace warplife {
namespace {

// From the panel's top left corner.
Point in_panel(const User& user, Point offset) {
  const Rect board = user.layout().board;
  return Point{board.right() - 12 - 348, board.y + board.height / 2 - 280} + offset;
}

TEST_F(AtWindow, ARowOfTheAshGoesToItAndLightsItUp) {
  User user;
  user.launch({user.home().write("r.rle", "b2o$2o$bo!"), "--paused"});
  user.keys({"question"});
  user.await("Identified: Settles at generation 1,103");
  user.await("The answer is laid out");
  user.click_pixel(in_panel(user, {150, 198}));
  user.await("Lighting up Block");
  EXPECT_EQ(user.saved_board().generation, 1103);
  if (!User::has_own_display()) return;

  const Rect beside_panel{100, 150, in_panel(user, {}).x - 110, user.layout().board.height - 200};
  const auto has_light = [&] { return user.shows(beside_panel, Rgb(0xFFC857)); };
  user.point_at(in_panel(user, {150, 60}));
  wait_until("the lights", has_light);
  user.keys({"Escape"});
  wait_until("the lights to go out", [&] { return !has_light(); });
}

TEST_F(AtWindow, RecordsOnePeriodOfASpaceshipAsTheCommandDoes) {
  User user;
  const Words record = {"record",   "xq4_6frc", "--generations", "4",
                        "--follow", "--output", "typed.gif"};
  ASSERT_EQ(Process(user.command(record)).wait().status, 0);
  user.launch({"xq4_6frc", "--paused"});
  user.keys({"ctrl+a", "question"});
  user.await("Identified: Spaceship, c/2 orthogonal, period 4");
  user.await("The answer is laid out");
  user.click_pixel(in_panel(user, {90, 230}));
  user.await("Type the file's path");
  user.keys({"ctrl+a"});
  user.type("loop.gif");
  user.keys({"Return"});
  user.await("Saved loop.gif: 4 frames");
  EXPECT_TRUE(contents_of(user.home() / "loop.gif") == contents_of(user.home() / "typed.gif"));
}

TEST_F(AtWindow, TheBoardRunsDuringALongIdentifyAndEscCancelsIt) {
  User user;
  user.launch(
      {user.home().write("seeds.rle", "x = 4, y = 3, rule = B2/S\nob2o$3o$bo!"), "--paused"});
  user.keys({"question"});
  user.await("Identifying");
  user.keys({"space", "Escape"});
  user.await("Identify was cancelled");
  EXPECT_EQ(user.saved_board().generation, 1);
}

TEST_F(AtWindow, PointingAtAnObjectNamesIt) {
  User user;
  user.launch_empty();
  user.drag({{-1, 0}, {1, 0}});
  user.await("Pointing at Blinker");
  user.drag({{6, 5}, {7, 5}, {7, 6}, {6, 6}});
  user.await("Pointing at Block");
  user.point_at(user.pixel_of({0, 0}));
  user.await("Pointing at Blinker");
}

}  // namespace
}  // namespace warplife
