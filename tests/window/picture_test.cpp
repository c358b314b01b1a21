// What the board looks like from afar, read off the screen.
#include <gtest/gtest.h>

#include <fstream>

#include "tests/window/user.hpp"

namespace warplife {
namespace {

// A pulsar, a beacon, a toad and a blinker. From afar, their counts change with the phase.
constexpr std::string_view ash =
    "2b3o3b3o7b2o9b3o7b3o$18b2o8b3o$o4bobo4bo7b2o$o4bobo4bo7b2o$o4bobo4bo$2b3o3b3o2$2b3o3b3o$"
    "o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o";
constexpr std::string_view r_pentomino = "b2o$2o$bo";
constexpr std::string_view glider = "bo$2bo$3o";

class Picture : public AtWindow {
 protected:
  void SetUp() override {
    AtWindow::SetUp();
    if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
  }

  // Paused, at a zoom of about 1:12.
  static void open(User& user, const std::string& cells, const std::string& engine) {
    const std::string path = user.home() / "cells.rle";
    std::ofstream(path) << "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23:T8192,8192\n"
                        << cells << "!\n";
    user.launch({path, "--paused", "--engine", engine});
    user.point_at({600, 10});
    user.keys({"Home"});
  }

  static Pixels middle(const User& user) {
    const Rect board = user.layout().board;
    return user.pixels(
        centred({300, 300}).moved(board.corner() + Point{board.width / 2, board.height / 2}));
  }

  static bool is_fire(Rgb pixel) { return pixel.red > 100 && pixel.red > pixel.blue + 20; }
  static bool is_lit(Rgb pixel) { return pixel.green > 110; }

  // A save waits for the step, so each generation is drawn.
  static void step(User& user, int times) {
    for (int time = 0; time < times; ++time) {
      user.keys({"space"});
      user.saved_board();
    }
  }
};

TEST_F(Picture, ALoneGliderIsPlainFromAfar) {
  User user;
  open(user, std::string(glider), "hashlife");
  wait_until("a bright spot of a few pixels", [&] {
    const int64_t lit = std::ranges::count_if(middle(user), is_lit);
    return lit >= 9 && lit < 300;
  });
}

TEST_F(Picture, OscillatorsNeitherGlowNorTwinkle) {
  User user;
  open(user, std::string(ash), "hashlife");
  wait_until("the view from afar", [&] {
    const int64_t lit = std::ranges::count_if(middle(user), is_lit);
    return lit > 0 && lit < 300;
  });
  step(user, 14);
  const Pixels settled = middle(user);
  EXPECT_EQ(std::ranges::count_if(settled, is_fire), 0);
  for (int generation = 0; generation < 3; ++generation) {
    step(user, 1);
    EXPECT_TRUE(middle(user) == settled);
  }
}

TEST_F(Picture, AFireGlowsWhilePausedAndZoomedUntilAJump) {
  User user;
  open(user, std::string(r_pentomino), "cpu-simd");
  const auto glows = [&] { return std::ranges::count_if(middle(user), is_fire) >= 12; };
  user.keys({"Return"});
  wait_until("the fire", glows);
  user.keys({"Return"});
  user.await("Paused at generation");

  const Pixels before = middle(user);
  user.keys({"bracketright", "bracketright"});
  wait_until("the fire from closer", [&] { return middle(user) != before && glows(); });

  user.keys({"ctrl+r"});
  wait_until("the glow to go", [&] { return std::ranges::count_if(middle(user), is_fire) == 0; });
}

}  // namespace
}  // namespace warplife
