#include "core/life/bitmap.hpp"

#include <gtest/gtest.h>

#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

TEST(Bitmap, PasteBlendsAndClips) {
  const auto pasted = [](Blend blend) {
    Bitmap board = picture("oo..o");
    board.paste({-1, 0}, picture("oo.o./ooooo"), blend);
    return board;
  };
  EXPECT_EQ(pasted(Blend::copy), picture("o.o.o"));
  EXPECT_EQ(pasted(Blend::add), picture("ooo.o"));
  EXPECT_EQ(pasted(Blend::toggle), picture(".oo.o"));
  EXPECT_EQ(pasted(Blend::erase), picture(".o..o"));
}

TEST(Bitmap, CropReadsDeadCellsOutside) {
  EXPECT_EQ(picture("oo/.o").crop({1, -1, 2, 3}), picture("../o./o."));
}

TEST(Bitmap, TurnsMoveEveryCell) {
  const Bitmap start = soup_bitmap({131, 70}, {.density = 0.5});
  const Bitmap clockwise = start.turned(Turn::clockwise);
  const Bitmap anticlockwise = start.turned(Turn::anticlockwise);
  const Bitmap transposed = start.turned(Turn::transpose);
  const Bitmap flipped_x = start.turned(Turn::flip_x);
  const Bitmap flipped_y = start.turned(Turn::flip_y);
  for (int64_t y = 0; y < 70; ++y) {
    for (int64_t x = 0; x < 131; ++x) {
      const bool cell = start.get({x, y});
      ASSERT_EQ(clockwise.get({69 - y, x}), cell);
      ASSERT_EQ(anticlockwise.get({y, 130 - x}), cell);
      ASSERT_EQ(transposed.get({y, x}), cell);
      ASSERT_EQ(flipped_x.get({130 - x, y}), cell);
      ASSERT_EQ(flipped_y.get({x, 69 - y}), cell);
    }
  }
}

TEST(Bitmap, CountsTheLiveCells) {
  Bitmap board({300, 9});
  EXPECT_EQ(board.live_cells(), LiveCells{});
  board.set({70, 6});
  board.set({191, 2});
  EXPECT_EQ(board.live_cells(), (LiveCells{2, {70, 2, 122, 5}}));
}

TEST(Soup, HasItsDensity) {
  const Size size{1000, 1000};
  for (const double density : {0.01, 0.25, 0.37}) {
    EXPECT_NEAR(soup_bitmap(size, {density}).live_cells().population, density * 1e6, 2000);
  }
  EXPECT_EQ(soup_bitmap(size, {0}).live_cells().population, 0);
  EXPECT_EQ(soup_bitmap(size, {1}).live_cells().population, size.cells());
}

TEST(Soup, DependsOnTheSeedAndNotOnWhereItLands) {
  const Rect area{37, 5, 150, 20};
  Bitmap board({200, 30});
  board.fill(area, {.seed = 7});
  EXPECT_EQ(board.crop(area), soup_bitmap(area.size(), {.seed = 7}));
  EXPECT_NE(board.crop(area), soup_bitmap(area.size(), {.seed = 8}));
  EXPECT_EQ(board.live_cells().bounds, area);
}

}  // namespace
}  // namespace warplife
