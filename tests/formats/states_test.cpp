// Cells with more than two states, the files of their rules, and grids of every kind.
#include <gmock/gmock.h>
#include <png.h>

#include "core/formats/formats.hpp"
#include "core/formats/thumbnail.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"
#include "core/life/states.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sample_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Pattern read(std::string_view text) { return parse_pattern(text).pattern; }

// In reading order.
std::vector<int> states_of(const Pattern& pattern) {
  const Bitmap cells = pattern.cells.bitmap();
  std::vector<int> states;
  for (int64_t y = 0; y < cells.size().height; ++y) {
    for (int64_t x = 0; x < cells.size().width; ++x) states.push_back(cells.state({x, y}));
  }
  return states;
}

// State 1 becomes `next`.
std::string rule_file(std::string_view name, int next) {
  return fmt::format(
      "@RULE {}\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{}\n",
      name, next);
}

int successor(const Pattern& pattern) { return pattern.rule->file()->tree.next({0, 0, 0, 0, 1}); }

TEST(States, EachFormatSpellsThemItsOwnWay) {
  const std::string rle = "x = 3, y = 2, rule = 2/3/256\nA.X$pA2yO!\n";
  for (const std::string& text :
       {rle, std::string("#MCell\n#GAME Generations\n#RULE 2/3/256\n#L A.X$aA2jO"),
        std::string("[M2]\n#R 2/3/256\n1 1 0 25 255\n1 24 0 255 0\n2 1 2 0 0\n")}) {
    EXPECT_THAT(states_of(read(text)), ElementsAre(1, 0, 24, 25, 255, 255)) << text;
  }
  EXPECT_EQ(to_rle(read(rle)), rle);
}

TEST(States, SurviveEveryWayOfSaving) {
  const ScratchFolder folder;
  const Int far = power_of_two(70) + 5;
  for (const char* text : {"/2/3", "LifeHistory", "LifeSuper", "12/3/256", "WireWorld", "JvN29",
                           "R2,C5,M1,S3..6,B4..5,NN", "B03/S23"}) {
    const Rule rule = parse_rule(text);
    for (const Size size : {Size{5, 3}, Size{64, 9}, Size{131, 40}}) {
      SCOPED_TRACE(fmt::format("{} {}", text, size.width));
      const Cells soup = Cells(soup_for(rule, size, 3), {-40, 7}).trimmed();
      const auto line = [&](const Int& length) {
        return soup.blended(in_state(Cells::alive({-70, 9, length, 1}), rule.states() - 1),
                            Blend::add);
      };
      for (const Cells& cells :
           {soup, line(300), line(far), soup.blended(soup.moved({far, 99999}), Blend::add)}) {
        const Pattern pattern{.cells = cells, .rule = rule, .generation = 7};
        EXPECT_TRUE(read(to_rle(pattern)) == pattern);
        EXPECT_TRUE(read(to_macrocell(pattern)) == pattern);
      }
      const Bitmap board = soup.bitmap();
      save_rle({.rule = rule}, {soup.frame(), [&](Rect band) { return board.crop(band); }},
               folder / "a.rle");
      EXPECT_EQ(contents_of(folder / "a.rle"), to_rle({.cells = soup, .rule = rule}));
    }
  }
}

TEST(States, OneThatTheRuleLacksIsAnErrorAtItsFirstCell) {
  for (const auto& [text, words] :
       {std::pair{"x = 4, y = 1, rule = 345/2/4\nC2EDF!",
                  "line 2, column 3: a cell is in state 5, and the rule has only 0 to 3"},
        {"x = 1, y = 1, rule = 2/3/256\nyP!", "line 2, column 1: a cell is in state 256"},
        {"[M2]\n#R LifeHistory\n1 1 6 7 0\n", "line 3, column 7: a cell is in state 7"},
        {"#MCell\n#GAME Generations\n#RULE /2/3\n#L ABC", "line 4, column 6"}}) {
    EXPECT_TRUE(refuses([file = text] { read(file); }, words)) << text;
  }
  EXPECT_THAT(states_of(parse_pattern("2.AB$C!", {.states = 4}).pattern),
              ElementsAre(0, 0, 1, 2, 3, 0, 0, 0));
  EXPECT_TRUE(refuses([] { parse_pattern("x=1,y=1,rule=/2/3\nB!", {.rule = "Life"}); }, "state 2"));
}

TEST(States, UnderAnotherRuleMarkedCellsAreAliveOrDead) {
  const LoadedPattern loaded = parse_pattern("x=5,y=1,rule=LifeHistory\nABCED!", {.rule = "Life"});
  EXPECT_THAT(states_of(loaded.pattern), ElementsAre(1, 0, 1, 1));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("marks")));
}

TEST(States, PlaintextSaysThatItLosesThem) {
  const ScratchFolder folder;
  for (const auto& [rule, rows] : {std::pair{"LifeHistory", "O.O\n"}, {"345/2/4", "OOO\n"}}) {
    EXPECT_THAT(save_pattern(read(fmt::format("x=3,y=1,rule={}\nABC!", rule)), folder / "a.cells"),
                ElementsAre(HasSubstr("the cells' states")));
    EXPECT_EQ(contents_of(folder / "a.cells"), rows);
  }
}

TEST(States, PicturesShowTheirColours) {
  const ScratchFolder folder;
  const Pattern pattern = read("x=3,y=2,rule=345/2/4\nA.B$2.C!");
  const std::vector<uint32_t> of = state_colours(*pattern.rule);
  const std::vector<uint32_t> expected = {of[1], 0, of[2], 0, 0, of[3]};
  EXPECT_EQ(thumbnail_of(pattern, {8, 8}).colours, expected);

  save_pattern(pattern, folder / "a.png");
  png_image png{.version = PNG_IMAGE_VERSION};
  ASSERT_NE(png_image_begin_read_from_file(&png, (folder / "a.png").c_str()), 0);
  png.format = PNG_FORMAT_BGRA;
  std::vector<uint32_t> pixels(size_t{png.width} * png.height);
  ASSERT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
  for (uint32_t& pixel : pixels) pixel &= 0xFFFFFF;
  EXPECT_EQ(pixels, expected);
}

TEST(RuleFiles, OneInThePatternComesBeforeOneBesideIt) {
  const ScratchFolder folder;
  folder.write("Mine.rule", rule_file("Mine", 2));
  const std::string rle = "x = 1, y = 1, rule = Mine\nC! A note.\n";
  EXPECT_EQ(successor(load_pattern(folder.write("a.rle", rle)).pattern), 2);
  const auto file = folder.write("b.rle", rle + rule_file("Mine", 3));
  EXPECT_EQ(successor(load_pattern(file).pattern), 3);
  EXPECT_THAT(load_pattern(file).pattern.description.comments, ElementsAre("A note."));
  EXPECT_THAT(load_pattern(file).warnings, ElementsAre(HasSubstr("differs from your Mine.rule")));
  EXPECT_THAT(load_pattern(folder.write("d.rle", rle + rule_file("Mine", 2))).warnings, IsEmpty());

  EXPECT_EQ(successor(load_pattern(folder.write("c.rle", "C$!"), {.rule = "Mine"}).pattern), 2);
  EXPECT_EQ(successor(parse_pattern("C$!\n" + rule_file("Mine", 3), {.rule = "Mine"}).pattern), 3);
  EXPECT_TRUE(refuses([&] { read(rle + rule_file("Other", 3)); }, "Mine.rule"));
}

TEST(RuleFiles, AreEnclosedUnlessTheyWouldBeFoundAnyway) {
  const ScratchFolder folder;
  Pattern pattern = read("#CXRLE Pos=1,2\nx = 1, y = 1, rule = Mine\nC!\n" + rule_file("Mine", 3));
  EXPECT_TRUE(read(to_rle(pattern)) == pattern);
  EXPECT_TRUE(read(to_macrocell(pattern)) == pattern);

  pattern.rule = parse_rule("WireWorld");
  for (const char* name : {"a.rle", "a.mc"}) {
    EXPECT_THAT(save_pattern(pattern, folder / name), IsEmpty());
    EXPECT_THAT(contents_of(folder / name), Not(HasSubstr("@RULE")));
    save_self_contained(pattern, folder / name);
    EXPECT_THAT(contents_of(folder / name), HasSubstr("@RULE WireWorld"));
  }
  folder.write("WireWorld.rule", rule_file("WireWorld", 3));
  save_pattern(pattern, folder / "a.rle");
  EXPECT_TRUE(load_pattern(folder / "a.rle").pattern == pattern);
}

TEST(Grids, EveryKindIsSavedAndRead) {
  for (const char* grid : {"T9+2,8", "K8*+1,9", "K9,8*", "C9,8", "S9", "T0,8", "P9,0"}) {
    const Pattern pattern{
        .cells = Cells(picture("oo/.o"), {1, -3}), .rule = Rule(), .grid = parse_grid(grid)};
    EXPECT_TRUE(read(to_rle(pattern)) == pattern) << grid;
    EXPECT_TRUE(read(to_macrocell(pattern)) == pattern) << grid;
  }
}

TEST(Grids, OnATubeAPatternStartsWhereGollyPutsIt) {
  EXPECT_EQ(read("x = 41, y = 2, rule = B3/S23:T0,8\no!").cells.frame(), Box(-20, -1, 1, 1));
  EXPECT_EQ(read("x = 0, y = 0, rule = B3/S23:T0,8\no!").cells.frame(), Box(0, -4, 1, 1));
  EXPECT_EQ(read("#MCell\n#GOLLY B3/S23:T0,8\n#L 5A").cells.frame(), Box(-2, 0, 5, 1));
}

}  // namespace
}  // namespace warplife
