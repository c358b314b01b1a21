// Cells against Bitmap, held either way, near the origin and far from it.
#include "core/life/cells.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/base/error.hpp"
#include "core/life/tree/arrays.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

const Place far{power_of_two(900) + 13, -power_of_two(70) - 5};
constexpr Rect window{-200, -200, 400, 400};

Cells as_tree(const Cells& cells) {
  tree::Draft nodes;
  return {nodes, cells.plant(nodes), cells.frame()};
}

class CellsTest : public testing::TestWithParam<int> {
 protected:
  int64_t between(int64_t low, int64_t high) { return low + random_() % (high - low + 1); }
  Rect area() { return {between(-90, 60), between(-90, 60), between(1, 130), between(1, 130)}; }

  Bitmap soup(Size size, int planes = 1) {
    Bitmap cells(size, planes);
    for (int64_t count = between(0, size.cells() / 8); count > 0; --count) {
      cells.set_state({between(0, size.width - 1), between(0, size.height - 1)},
                      between(1, (1 << planes) - 1));
    }
    return cells;
  }

  Cells held(const Bitmap& bitmap, Point corner) {
    const Cells cells(bitmap, origin + corner);
    return between(0, 2) == 0 ? cells : as_tree(cells);
  }

  Bitmap in_window(const Cells& cells) const { return cells.bitmap(Box(window).moved(origin)); }

  const Place origin = GetParam() % 2 == 0 ? Place{} : far;

 private:
  std::mt19937_64 random_{static_cast<uint64_t>(GetParam())};
};

TEST_P(CellsTest, CountsCropsAndTurns) {
  const Rect where = area();
  const Bitmap bitmap = soup(where.size());
  const Cells cells = held(bitmap, where.corner());
  EXPECT_EQ(cells.population(), bitmap.live_cells().population);
  if (cells.population() > 0) {
    EXPECT_EQ(cells.bounds(), Box(bitmap.live_cells().bounds).moved(cells.frame().corner()));
  }

  const Rect part = area();
  const Cells cropped = cells.crop(Box(part).moved(origin));
  const Bitmap expected = bitmap.crop(part.moved(-where.corner()));
  EXPECT_EQ(cropped.bitmap(), expected);
  EXPECT_EQ(cropped.population(), expected.live_cells().population);

  const auto turn = static_cast<Turn>(GetParam() % 5);
  EXPECT_EQ(cropped.turned(turn).bitmap(), expected.turned(turn));
  EXPECT_EQ(cropped.turned(turn).frame(), Box(turned_in_place(part, turn)).moved(origin));
}

TEST_P(CellsTest, Blends) {
  for (const Blend blend : {Blend::copy, Blend::add, Blend::toggle, Blend::erase}) {
    Bitmap expected(window.size());
    Cells cells;
    for (const Blend how : {Blend::copy, blend, blend}) {
      const Rect where = area();
      const Bitmap added = soup(where.size());
      expected.paste(where.corner() - window.corner(), added, how);
      cells = cells.blended(held(added, where.corner()), how);
    }
    EXPECT_EQ(in_window(cells), expected);
  }
}

TEST_P(CellsTest, KeepsStatesInPlanes) {
  // A cell far away makes a tree of them.
  const Cells outlier(picture("o"), origin + Place{power_of_two(80), 0});
  for (const Blend blend : {Blend::copy, Blend::add, Blend::toggle, Blend::erase}) {
    const Rect first = area();
    const Rect second = area();
    const Bitmap old = soup(first.size(), 3);
    const Bitmap added = soup(second.size(), 2);
    Bitmap expected(window.size(), 3);
    expected.paste(first.corner() - window.corner(), old);
    expected.paste(second.corner() - window.corner(), added, blend);

    const Cells cells = Cells(old, origin + first.corner())
                            .blended(outlier, Blend::add)
                            .blended(Cells(added, origin + second.corner()), blend);
    EXPECT_EQ(in_window(cells), expected);
    EXPECT_EQ(cells.population(), expected.live_cells().population + 1);
    EXPECT_EQ(cells.crop(Box(window).moved(origin)).turned(Turn::clockwise).bitmap(),
              expected.turned(Turn::clockwise));
  }
}

TEST_P(CellsTest, ViewsShadeByDensity) {
  const Rect where = area();
  const Cells cells = held(soup(where.size()), where.corner());
  for (const int level : {0, 1, 3, 5, 6, 8, 11}) {
    const Box wanted = Box(area()).moved(origin);
    const View view = cells.view(wanted, level);
    EXPECT_TRUE(view_shows(view, wanted, cells)) << "level " << level;
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, CellsTest, testing::Range(0, 10));

TEST(Cells, CostByTheirVariety) {
  const Box huge{-5, 7, power_of_two(1000) + 1, power_of_two(999) - 3};
  const Cells full = Cells::alive(huge);
  EXPECT_EQ(full.population(), huge.cells());
  EXPECT_EQ(full.bounds(), huge);
  EXPECT_LT(full.bytes(), 200'000);

  const Cells holed = full.blended(Cells(picture("oo"), far), Blend::toggle);
  EXPECT_EQ(holed.population(), huge.cells() + 2);
  EXPECT_NE(holed, full);
  EXPECT_THROW(full.bitmap(), OutOfMemory);
}

}  // namespace
}  // namespace warplife
