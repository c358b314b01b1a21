// Soups with a size and a symmetry of their own.
#include <gmock/gmock.h>

#include <map>

#include "core/base/error.hpp"
#include "tests/session/at_keys.hpp"

namespace warplife {
namespace {

using namespace command;
using testing::HasSubstr;

// Which of a half turn, a quarter turn, a top-bottom flip, a left-right one and a transposition
// leave it as it is.
std::string invariances(const Bitmap& cells) {
  std::string found;
  if (cells.turned(Turn::flip_x).turned(Turn::flip_y) == cells) found += 'h';
  if (cells.turned(Turn::clockwise) == cells) found += 'q';
  if (cells.turned(Turn::flip_y) == cells) found += '-';
  if (cells.turned(Turn::flip_x) == cells) found += '|';
  if (cells.turned(Turn::transpose) == cells) found += 'x';
  return found;
}

TEST(SymmetricSoup, HasExactlyTheSymmetryAndCentreOfItsName) {
  const std::map<std::string_view, std::pair<std::string, Size>> expected = {
      {"C1", {"", {70, 67}}},       {"C2_1", {"h", {69, 67}}},    {"C2_2", {"h", {69, 66}}},
      {"C2_4", {"h", {70, 66}}},    {"C4_1", {"hq", {67, 67}}},   {"C4_4", {"hq", {66, 66}}},
      {"D2_+1", {"-", {70, 67}}},   {"D2_+2", {"-", {70, 66}}},   {"D2_x", {"x", {67, 67}}},
      {"D4_+1", {"h-|", {69, 67}}}, {"D4_+2", {"h-|", {69, 66}}}, {"D4_+4", {"h-|", {70, 66}}},
      {"D4_x1", {"hx", {67, 67}}},  {"D4_x4", {"hx", {66, 66}}},  {"D8_1", {"hq-|x", {67, 67}}},
      {"D8_4", {"hq-|x", {66, 66}}}};
  for (size_t index = 0; index < symmetry_names.size(); ++index) {
    SCOPED_TRACE(symmetry_names[index]);
    const Bitmap cells = symmetric_soup({70, 67}, {.density = 0.3}, static_cast<Symmetry>(index));
    EXPECT_EQ(std::pair(invariances(cells), cells.size()), expected.at(symmetry_names[index]));
    EXPECT_NEAR(cells.live_cells().population, 0.3 * cells.size().cells(),
                0.06 * cells.size().cells());
  }
  EXPECT_THROW(symmetric_soup({1, 9}, {}, Symmetry::c2_4), Error);
}

using Soups = AtKeys;

TEST_F(Soups, FollowOneAnotherOnThePlaneAtTheirOwnSizeOnAnyEngine) {
  session.editor.soup_size = Size{16, 16};
  for (const char* engine : {"hashlife", "cpu-simd", ""}) {
    open(glider);
    session.post(SelectEngine{engine});
    for (int soups = 0; soups < 2; ++soups) {
      press("Ctrl+Shift+N");
      EXPECT_EQ(sim.live_cells(),
                Cells(soup_bitmap({16, 16}, session.editor.soup), {-8, -8}).trimmed());
      EXPECT_EQ(session.status->spec.edges, Edges::open);
      press("Tab");
    }
  }
}

TEST_F(Soups, KeepTheSizeOfTheFirstHoweverFarItHasSpread) {
  session.editor.soup.density = 1;
  session.post(NewBoard{{{{20, 10}, Edges::open}}});
  session.post(SelectEngine{"cpu-simd"});
  press("Tab");
  press("Ctrl+Shift+N");
  EXPECT_EQ(session.status->extent.bounds, centred(Size{20, 10}));
  session.editor.symmetry = Symmetry::d8_1;
  for (int soups = 0; soups < 2; ++soups) {
    press("Ctrl+Shift+N");
    EXPECT_EQ(session.status->extent.bounds, centred(Size{9, 9}));
  }
}

TEST_F(Soups, AreBroughtIntoView) {
  press("F");
  session.editor.soup_size = Size{16, 16};
  press("Ctrl+Shift+N");
  EXPECT_GT(session.navigation.camera().zoom, 2);
  EXPECT_TRUE(session.navigation.camera().visible().contains(Box(centred(Size{16, 16}))));
}

TEST_F(Soups, LeaveABoundedBoardItsSizeAndMustFitIt) {
  const BoardSpec spec{{40, 30}, Edges::clamp};
  sim(NewBoard{{spec}});
  EXPECT_EQ(sim(RandomFill{{.density = 1}, Size{6, 4}}).extent.bounds, centred(Size{6, 4}));
  EXPECT_EQ(sim(RandomFill{{}, Size{41, 4}}).extent.population, 24);
  EXPECT_THAT(sim.toasts.at(0).text, HasSubstr("does not fit the 40x30 board"));
  EXPECT_EQ(sim.status().spec, spec);

  sim(Reshape{.edges = Edges::open});
  sim(RandomFill{{}, Size{9000, 9000}, Symmetry::c4_1});
  EXPECT_THAT(sim.toasts.at(1).text, HasSubstr("at most 8192x8192"));
}

}  // namespace
}  // namespace warplife
