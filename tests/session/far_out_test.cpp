// Keys and the pointer on a real simulation, with a pattern that only a tree can hold.
#include <gmock/gmock.h>
#include <imgui.h>

#include "app/session/actions.hpp"
#include "app/session/prompts.hpp"
#include "app/session/zooming.hpp"
#include "app/ui/generations.hpp"
#include "core/formats/formats.hpp"
#include "cpu/engines.hpp"
#include "tests/session/at_keys.hpp"

namespace warplife {
namespace {

using namespace command;
using testing::HasSubstr;

using FarOut = AtKeys;

TEST_F(FarOut, GoToTakesDigitsAndPowers) {
  EXPECT_THAT(go_to("2^1021"), HasSubstr("over the limit"));
  EXPECT_THAT(go_to("4x"), HasSubstr("2^K"));
  EXPECT_EQ(go_to(" 1,000 "), "");
  EXPECT_EQ(session.status->generation, 1000);
  EXPECT_EQ(go_to("2^100"), "");
  EXPECT_EQ(sim.live_cells(), pair.moved({power_of_two(98), power_of_two(98)}));
}

TEST_F(FarOut, GoToTakesGenerationsAsTheWindowWritesThem) {
  EXPECT_THAT(go_to("1,5"), HasSubstr("groups of three"));
  EXPECT_THAT(go_to("2^3 - 9"), HasSubstr("negative"));
  EXPECT_THAT(go_to("1.27e30 …5376"), HasSubstr("whole number"));
  EXPECT_EQ(go_to("1,000,000"), "");
  EXPECT_EQ(session.status->generation, 1'000'000);
  EXPECT_EQ(go_to("2^100 - 1,000"), "");
  EXPECT_EQ(session.status->generation, power_of_two(100) - 1000);
}

TEST_F(FarOut, GoToCountsFromHereAfterASign) {
  EXPECT_THAT(go_to("-4"), HasSubstr("negative"));
  EXPECT_THAT(go_to("+"), HasSubstr("whole number"));
  EXPECT_THAT(go_to("-2^3 + 1"), HasSubstr("whole number"));
  for (const char* typed : {"2^40", "+7", " + 1,000", "-2^3", "+2^50 - 1"})
    EXPECT_EQ(go_to(typed), "");
  EXPECT_EQ(session.status->generation, power_of_two(50) + power_of_two(40) + 998);
}

TEST_F(FarOut, AStepIsOfAnySize) {
  press("N");
  for (const char* typed : {"0", "-3", "2^1020 + 1", "2^100 + 3"}) {
    session.prompts.at(0).field = typed;  // All but the last are refused, and the prompt stays.
    press_key_in_prompt(session, "Enter");
  }
  for (const char* key : {"Tab", "Tab", "Shift+B"}) press(key);
  EXPECT_EQ(session.status->generation, power_of_two(100) + 3);
}

TEST(GenerationText, ASingleStepAlwaysShows) {
  for (const char* exact : {"0", "176,000,000,001", "10^12", "2^100 - 1", "2^100", "2^100 + 1",
                            "10^30 - 1", "10^30 + 999,999", "2^1020 - 2"}) {
    EXPECT_EQ(ui::generation_text(ui::read_generation(exact)), exact);
  }
  EXPECT_EQ(ui::generation_text(power_of_two(100) + 1), "2^100 + 1");
  EXPECT_EQ(ui::generation_text(power_of_two(100) + 1'000'001), "1.27e30 …5377");
}

TEST_F(FarOut, UndoAndRedoOfATurnOrAMoveBringTheSelection) {
  const Cells bar(picture("oo.oooo/o.....o"));
  open(bar);
  press("Ctrl+A");
  const Box first = *session.editor.selection;
  press(">");
  const Cells turned = sim.live_cells();
  press("Ctrl+Z");
  EXPECT_EQ(session.editor.selection, first);
  press(">");
  EXPECT_EQ(sim.live_cells(), turned);

  drag_selection({20, 3});
  press("Ctrl+Z");
  EXPECT_EQ(session.editor.selection, turned.frame());
  press("Ctrl+Y");
  EXPECT_EQ(session.editor.selection, turned.frame().moved({20, 3}));
  press_key(session, "Ctrl+Z", /*repeated=*/false);  // Two within one frame.
  press("Ctrl+Z");
  EXPECT_EQ(session.editor.selection, first);
}

TEST_F(FarOut, ARefusedMoveOrTurnLeavesTheSelectionOnItsCells) {
  const Cells bar = Cells(picture("ooooooooo")).moved({0, power_of_two(limit_exponent) - 2});
  open(bar);
  press("Ctrl+A");
  press(">");
  EXPECT_EQ(session.editor.selection, bar.frame());
  drag_selection({0, 10});
  EXPECT_EQ(session.editor.selection, bar.frame());
  EXPECT_EQ(sim.live_cells(), bar);
  EXPECT_EQ(sim.toasts.size(), 2);
}

TEST_F(FarOut, AHugeRandomFillAsksFirstAndOnlyAFillTakesASeed) {
  const uint64_t seed = session.editor.soup.seed;
  press("Ctrl+A");
  press("R");
  EXPECT_THAT(session.toasts.at(0).toast.text, HasSubstr("1.61e60 × 1.57e57 cells are too many"));

  session.editor.selection = Box{0, 0, 56'474, 56'474};
  press("R");
  EXPECT_THAT(session.prompts.at(0).text, HasSubstr("56,474 × 56,474"));
  press_key_in_prompt(session, "Enter");  // Cancel.
  settle();

  session.editor.selection = Box{power_of_two(limit_exponent) - 2, 0, 8, 8};
  press("R");
  EXPECT_EQ(sim.toasts.size(), 1);
  EXPECT_EQ(sim.live_cells(), pair);
  EXPECT_EQ(session.editor.soup.seed, seed);

  session.editor.selection = Box{10, 10, 8, 8};
  press("R");
  EXPECT_GT(session.status->extent.population, pair.population());
  EXPECT_EQ(session.editor.soup.seed, seed + 1);
}

TEST_F(FarOut, APatternTooLargeForRleIsOfferedMacrocell) {
  press("Ctrl+S");
  EXPECT_EQ(session.file_request.value().suggestion, "untitled.rle");
  open(Cells::alive({0, 0, power_of_two(100), power_of_two(100)}));
  press("Ctrl+S");
  EXPECT_EQ(session.file_request.value().suggestion, "untitled.mc");
}

TEST_F(FarOut, AHugeSelectionIsTurnedCutPastedAndUndone) {
  press("Ctrl+A");
  EXPECT_EQ(session.editor.selection, pair.frame());
  press(">");
  const Cells turned = pair.turned(Turn::clockwise);
  EXPECT_EQ(sim.live_cells(), turned);

  press("Ctrl+X");
  EXPECT_EQ(sim.live_cells().population(), 0);
  const std::string text = ImGui::GetClipboardText();
  session.copied.reset();  // As in another window.
  const Place pointer{-power_of_two(300), 7};
  paste_text(text, pointer);
  EXPECT_EQ(sim.live_cells(),
            turned.moved(pointer + centred(turned.frame()).corner() - turned.frame().corner()));

  for (int edits = 3; edits > 0; --edits) press("Ctrl+Z");
  EXPECT_EQ(sim.live_cells(), pair);
}

TEST_F(FarOut, ACopyIsRleWhereThatIsShortAndElseMacrocell) {
  press("Ctrl+A");
  press("Ctrl+C");
  EXPECT_THAT(ImGui::GetClipboardText(), testing::StartsWith("x = "));

  open(Cells::alive({0, 0, power_of_two(100), power_of_two(100)}));
  press("Ctrl+A");
  press("Ctrl+C");
  const std::string text = ImGui::GetClipboardText();
  EXPECT_THAT(text, testing::StartsWith("[M2]"));
  EXPECT_EQ(parse_pattern(text).pattern.cells.population(), power_of_two(200));
}

TEST_F(FarOut, AWheelAimedNearAPatternLandsOnIt) {
  press("F");
  render::Pixel pointer = session.navigation.camera().corner_of(far) + render::Pixel(4, -3);
  for (int notch = 0; session.navigation.heading().zoom < 8; ++notch) {
    if (notch < 25) pointer.x += notch % 2 == 0 ? 1 : -1;  // No hand is still.
    zoom_at(session, 1, pointer);
    frame();
  }
  settle();
  EXPECT_TRUE(session.navigation.camera().visible().contains(glider.frame().moved(far)));
}

TEST_F(FarOut, AWheelAimedAtNothingStaysWhereItIsAimed) {
  press("F");
  const render::Pixel pointer{400, 100};
  const render::Spot aim = session.navigation.camera().to_plane(pointer);
  zoom_at(session, 40, pointer);
  settle();
  EXPECT_EQ(session.navigation.camera().to_plane(pointer), aim);
}

TEST_F(FarOut, DigitsSetTheScaleAboutTheMiddle) {
  press("F");
  const render::Spot middle = session.navigation.camera().centre;
  for (const auto& [key, zoom] :
       {std::pair{"1", 1}, {"3", 32}, {"2", 2}, {"6", 16}, {"4", 4}, {"8", 8}}) {
    press(key);
    EXPECT_EQ(session.navigation.camera().zoom, zoom);
    EXPECT_EQ(session.navigation.camera().centre, middle);
  }
}

TEST_F(FarOut, OneKeyGoesToTheNearestCells) {
  press("F");
  session.pointer_pixel = {700, 100};
  session.pointer = session.navigation.camera().cell_at(session.pointer_pixel);
  press("Z");
  EXPECT_EQ(session.navigation.camera().zoom, 8);
  EXPECT_TRUE(session.navigation.camera().visible().contains(glider.frame().moved(far)));
}

TEST_F(FarOut, AClickOnTheMapGoesToTheCellsBesideIt) {
  const render::Camera map = fitted(render::Camera{{0, 0, 200, 200}}, pair.frame());
  look_at_map(session, map, map.corner_of(far) + render::Pixel(-3, 2));
  settle();
  EXPECT_TRUE(glider.frame().moved(far).contains(session.navigation.camera().centre.cell));
}

TEST_F(FarOut, AFollowedGliderIsInViewHoweverFarItWentSinceTheRequest) {
  open(glider);
  press("T");
  const ViewRequest request = session.navigation.request(*session.status);
  session.post(SetViews{{request}});
  go_to("2^100");
  const Cells now = sim.live_cells();
  EXPECT_EQ(session.navigation.request(*session.status), request);
  EXPECT_TRUE(session.navigation.camera().visible().contains(now.frame()));
  EXPECT_TRUE(view_shows(session.status->views.at(0), now.frame(), now));
}

}  // namespace
}  // namespace warplife
