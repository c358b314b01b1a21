// States and hexagons, drawn with the pointer and read off the screen.
#include "core/life/states.hpp"

#include <gtest/gtest.h>

#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

using States = AtWindow;

Rgb colour_at(const User& user, Point pixel) { return user.pixels(rect_at(pixel, {1, 1})).at(0); }

TEST_F(States, AreChosenByKeyAndEyedropperAndShownInTheirColours) {
  User user;
  user.launch_empty({"--rule", "WireWorld"});
  user.keys({"comma"});
  user.drag({{0, 0}, {4, 0}});
  user.keys({"period"});
  user.click({0, 0});
  user.keys({"i"});
  user.click({2, 0});
  user.click({2, 3});
  const Cells cells = user.saved_board().cells;
  EXPECT_EQ(state_counts(cells), (std::vector<Int>{0, 1, 0, 5}));
  EXPECT_EQ(state_at(cells, {2, 3}), 3);

  if (!User::has_own_display()) return;
  const std::vector<uint32_t> colours = state_colours(parse_rule("WireWorld"));
  wait_until("a head and a wire", [&] {
    return colour_at(user, user.pixel_of({0, 0})) == Rgb(colours[1]) &&
           colour_at(user, user.pixel_of({1, 0})) == Rgb(colours[3]);
  });
}

TEST_F(States, OnHexagonsACellLightsUpWhereItIsClicked) {
  if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
  User user;
  // Narrow enough that the fit need not move it aside from the toolbar.
  user.launch({"--size", "16x24", "--random", "0", "--paused", "--rule", "B2/S34H"});
  const Point middle = user.pixel_of({0, 0});
  const std::array<Point, 3> clicks = {middle, middle + Point{0, 150}, middle + Point{-97, -61}};
  for (const Point pixel : clicks) user.click_pixel(pixel);
  user.point_at({600, 10});
  wait_until("three cells", [&] {
    // A click may be on the line between two hexagons, so any pixel beside it will do.
    return std::ranges::all_of(clicks, [&](Point pixel) {
      return std::ranges::any_of(
          std::array<Point, 4>{{{2, 0}, {-2, 0}, {0, 2}, {0, -2}}},
          [&](Point way) { return colour_at(user, pixel + way).green >= 128; });
    });
  });

  // Straight down the screen is one cell to the right for every two rows.
  const Box lower = user.saved_board().cells.crop({0, 2, 16, 10}).bounds();
  EXPECT_NEAR(to_double(lower.x), to_double(lower.y) / 2, 1);
  EXPECT_GT(lower.x, 2);
}

}  // namespace
}  // namespace warplife
