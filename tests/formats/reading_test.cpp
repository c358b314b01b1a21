#include <gtest/gtest.h>

#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"
#include "core/soups/soups.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

Pattern read(std::string_view text) { return parse_pattern(text).pattern; }

Rect area_of(std::string_view text) { return to_rect(read(text).cells.frame()); }

std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string result;
  for (const char c : text) result += c == '\n' ? end : std::string_view(&c, 1);
  return result;
}

constexpr auto gliders = std::to_array<std::string_view>({
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "x=3,y=3\nbob$2bo$3o!",
    "X = 3, Y = 3, Rule = Life\nbo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3 / S23\nbo$2bo$3o!\n",
    "\u00A0x\u00A0= 3, y = 3, rule =\u00A0B3/S23\u00A0\n\u00A0\u00A0bo$2bo$3o!\n",
    "x = 0, y = 0\n3$4bo$5bo$3b03o2$!\n",
    "x = 2000000000, y = 2000000000\nb o $ 2b o $ 3o !\n",
    "x = 3, y = 3\nbo$2\nbo$\n#C between\n3\no!\n",
    "x = 3, y = 3\n.A$2.A$3A!\n",
    "x = 3, y = 3\nbx$2by$3o! a glider\n",
    "#P 5 5\n#Life is short\nx = 3, y = 3\nbo$2bo$3o!\n",
    "  #C indented\n  x = 3, y = 3\n\n\tbo$2bo$\n  3o!\n",
    "bo$2bo$3o!\n",
    "bo$bbo$ooo!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "!\n.*\n..*\n***\n\n\n",
    "#C a picture\n.o\n..o\nooo",
    "  .O  \n  ..O\n  OOO\n",
    " O\n  O\nOOO\n",
    "$*\n$.*\n.........***\n",
    "#Life 1.05\n#D a glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
    "#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 1\n 0 -1\n+1 0\n-1\t1\n0 1\n0 1\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n#R Life\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .A$2\n#L .A$3A\n",
    "xq4_456\n",
});

TEST(Reading, EveryFormOfAGliderIsTheGliderHoweverItWasSaved) {
  for (const std::string_view text : gliders) {
    for (const char* line_end : {"\n", "\r\n", "\r", "  \n"}) {
      for (const char* start : {"", "\xEF\xBB\xBF", "\n \n"}) {
        const std::string file = start + with_line_ends(text, line_end);
        SCOPED_TRACE(file);
        const LoadedPattern loaded = parse_pattern(file);
        EXPECT_EQ(loaded.pattern.cells.bitmap(), picture(".o./..o/ooo"));
        EXPECT_EQ(loaded.pattern.rule.value_or(Rule()), Rule());
        EXPECT_TRUE(loaded.warnings.empty());
      }
    }
  }
}

TEST(Reading, LineEndsMayStraddleTheReadersChunks) {
  // Three bytes a line, so that some CR is the last byte of a chunk and its LF the next's first.
  const int rows = 500'000;
  std::string text;
  for (int row = 0; row < rows; ++row) text += "O\r\n";
  EXPECT_EQ(read(text).cells.bitmap().live_cells(), (LiveCells{rows, {0, 0, 1, rows}}));
}

TEST(Reading, RunsOfEveryLengthLandAtEveryOffset) {
  for (const int gap : {1, 9, 10, 61, 62, 63, 64, 127, 200}) {
    for (const int run : {1, 2, 10, 62, 63, 64, 65, 128, 129, 1000}) {
      Bitmap expected({1 + gap + run + 2, 1});
      expected.fill(whole(expected.size()), {.density = 1});
      expected.fill({1, 0, gap, 1}, no_cells);
      expected.set({1 + gap + run, 0}, false);
      EXPECT_EQ(read("o" + std::to_string(gap) + "b" + std::to_string(run) + "obo!").cells.bitmap(),
                expected);
    }
  }
}

TEST(Reading, AnEmptyLineIsADeadRowInPlaintextOnly) {
  EXPECT_EQ(read("!\nO\n\nO\n").cells.bitmap(), picture("o/./o"));
  EXPECT_EQ(read("#Life 1.05\n*\n\n*\n").cells.bitmap(), picture("o/o"));
}

TEST(Reading, ApgcodesHaveGapsAndStrips) {
  EXPECT_EQ(read("xs4_1w1x1y11").cells.bitmap(), picture("o..o...o.....o"));
  EXPECT_EQ(read("xp2_gzz1").cells.bitmap(), picture("o/./././././o"));
  EXPECT_EQ(load_pattern("xs4_33").pattern.cells.bitmap(), picture("oo/oo"));
}

TEST(Reading, ASoupsNameGivesItsCellsWhetherNamedOrPasted) {
  for (const char* prefix : {"a", " #C a/b.rle! ", "x = 3:", "[code]"}) {
    for (const Symmetry symmetry : {Symmetry::c1, parse_symmetry("D2_+1")}) {
      const search::Recipe recipe{.prefix = prefix, .symmetry = symmetry};
      const std::string name = search::soup_name(recipe, 7);
      const Bitmap cells = Cells(search::soup_cells(recipe, 7)).trimmed().bitmap();
      EXPECT_EQ(load_pattern(name).pattern.cells.bitmap(), cells) << name;
      EXPECT_EQ(read("\n " + name + " \r\n").cells.bitmap(), cells) << name;
    }
  }
  EXPECT_EQ(read("soup: it leaves this\nx = 3, y = 1\n3o!").cells.bitmap(), picture("ooo"));
}

TEST(Reading, AnApgcodeMayBeLongerThanAFilesName) {
  EXPECT_EQ(load_pattern("xs300_" + std::string(300, '1')).pattern.cells.population(), 300);
}

TEST(Reading, OneRowWithStatesNeedsNoHeader) {
  EXPECT_EQ(parse_pattern("BA3C!", {.states = 4}).pattern.cells.population(), 5);
  EXPECT_TRUE(refuses([] { parse_pattern("ACE!", {.states = 9}); }, "no known pattern format"));
}

TEST(Reading, CatagolueLabelsAreRefusedAsSuchWhetherNamedOrPasted) {
  for (const char* label :
       {"yl144_1_16_afb5f3db", "zz_LINEAR", "ov_p30", "PATHOLOGICAL", "methuselah_25k"}) {
    EXPECT_TRUE(refuses([&] { load_pattern(label); }, "holds no cells")) << label;
    EXPECT_TRUE(refuses([&] { read(label); }, "holds no cells")) << label;
  }
  EXPECT_TRUE(refuses([] { load_pattern("zz_LINEAR.rle"); }, "No such file"));
  EXPECT_EQ(read("zz_zz\n_z").cells.bitmap(), picture("oo.oo/.o..."));
}

TEST(Reading, PatternsLieWhereGollyPutsThem) {
  EXPECT_EQ(area_of("#CXRLE Pos=-7,9\nx = 3, y = 2\n$b2o!"), (Rect{-6, 10, 2, 1}));
  EXPECT_EQ(area_of("x = 5, y = 4, rule = B3/S23:T10,10\no!"), (Rect{-2, -2, 1, 1}));
  EXPECT_EQ(area_of("x = 50, y = 4, rule = B3/S23:T10,7\no!"), (Rect{-5, -3, 1, 1}));
  EXPECT_EQ(area_of("x = 0, y = 0, rule = B3/S23:T10,7\no!"), (Rect{-5, -3, 1, 1}));
  EXPECT_EQ(area_of("#Life 1.05\n#P -9 4\n.\n.*\n"), (Rect{-8, 5, 1, 1}));
  EXPECT_EQ(area_of("#Life 1.06\n-5000000000 7\n"), (Rect{-5'000'000'000, 7, 1, 1}));
  EXPECT_EQ(area_of("[M2]\n*$\n4 0 0 0 1\n"), (Rect{0, 1, 1, 1}));
  EXPECT_EQ(area_of("#MCell\n#BOARD 10x7\n#WRAP 1\n#L 2$.3A"), (Rect{0, 2, 3, 1}));
  EXPECT_EQ(area_of("#MCell\n#BOARD 9x8\n#L 2A$A"), (Rect{0, -1, 2, 2}));
}

TEST(Reading, RulesGridsAndGenerationsComeFromEachFormatsOwnField) {
  const Rule high_life = parse_rule("B36/S23");
  for (const char* text :
       {"#r 23/36\nx = 1, y = 1\no!", "x = 1, y = 1\n#r 23/36\no!",
        "#r WireWorld\nx = 1, y = 1, rule = HighLife\no!", "#Life 1.05\n#R 23/36\n*", "#R 23/36\n*",
        "[M2]\n#R B36/S23\n", "#MCell\n#RULE 23/36\n#L A",
        "#MCell\n#GAME Rules table\n#RULE 1,0,1\n#GOLLY B36/S23\n#L A"}) {
    EXPECT_EQ(read(text).rule, high_life) << text;
  }
  EXPECT_EQ(read("x = 1, y = 1, rule = Day & Night\no!").rule, parse_rule("B3678/S34678"));
  EXPECT_EQ(read("#R 1 2\nx = 1, y = 1\no!").rule, std::nullopt);
  EXPECT_EQ(read("#MCell\n#BOARD 30x20\n#WRAP 0\n#L A").grid, (Grid{{30, 20}, Edges::dead}));
  EXPECT_EQ(read("#CXRLE Gen=5000000000\no!").generation, 5'000'000'000);
  EXPECT_EQ(read("[M2]\n#G 12\n").generation, 12);
}

TEST(Reading, KeepsNameAuthorAndComments) {
  const Description expected{"Dot", "J. Doe", {"100% {} \xE9", "", "  indented"}};
  EXPECT_EQ(read("#N Dot\n#O J. Doe\n#C 100% {} \xE9\n#c\no!\n  indented\n").description, expected);
  EXPECT_EQ(read("!Name: Dot\n!Author: J. Doe\n!100% {} \xE9\n!\n!   indented\nO\n").description,
            expected);
}

TEST(Reading, WarnsOfWhatMayChangeTheRun) {
  for (const auto& [text, words] : {std::pair{"x = 3, y = 3\nbo$2bo", "cut short"},
                                    {"[M2]\n*$\n**$\n", "cut short"},
                                    {"x = 1, y = 1, rule = B3/S23, h = 0\no!", "'h = 0'"},
                                    {"x = 1, y = 1, rule = B3/S23 by me\no!", "'by me'"},
                                    {"x = 1, y = 1, rul = B36/S23\no!", "'rul = B36/S23'"},
                                    {"#C first\n#CXRLE Pos=5,5\no!", "#CXRLE"}}) {
    const std::vector<std::string> warnings = parse_pattern(text).warnings;
    ASSERT_EQ(warnings.size(), 1) << text;
    EXPECT_NE(warnings[0].find(words), std::string::npos) << warnings[0];
  }
}

TEST(Reading, AMistakeGetsItsLineAndColumn) {
  for (const auto& [text, words] :
       {std::pair{"x = 3, y = 3\r\n\r\n  bo$2k!", "line 3, column 7: expected a count"},
        {"x = 3, y = 3\n3 o!", "line 2, column 2: a blank"},
        {"x = 3, y = 3\nb0o!", "line 2, column 3: a count cannot be 0"},
        {"x = 3, y = 3\nbo$12", "line 2, column 6: the data ends"},
        {"x = 3, y = 3\n2B!", "line 2, column 2: a cell is in state 2"},
        {"x = 3, y = three\no!", "line 1, column 12: expected a size"},
        {"x = 3, y = 3, B36/S23\no!", "line 1, column 15"},
        {"#C\nx = 3, y = 3, rule = B9/S\no!", "line 2, column 22: rule 'B9/S'"},
        {"#CXRLE Gen=-1\no!", "line 1, column 12"},
        {"#CXRLE Pos=1\no!", "line 1, column 13: expected a coordinate"},
        {"!\n.O\n.?O\n", "line 3, column 2"},
        {"#Life 1.05\n#P 1 2 3\n*\n", "line 2, column 8"},
        {"#Life 1.06\n1 2 3\n", "line 2, column 5"},
        {"#Life 1.06\n1.5 2\n", "line 2, column 2"},
        {"[M2]\n*$\n4 1 0 2 0\n", "line 3, column 7: node 2 is not defined yet"},
        {"[M2]\n*$\n5 1 0 0 0\n", "line 3, column 3: node 1 is of level 3, not 4"},
        {"[M2]\n*$\n1025 0 0 0 0\n", "line 3, column 1: '1025' is over the limit of 1024"},
        {"[M2]\n........*$\n", "line 2, column 9"},
        {"#MCell\n#L Ab.\n", "line 2, column 5"},
        {"#MCell\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A\n", "line 2, column 7: MCell's 'Cyc"},
        {"xq4_15Z", "line 1, column 7"},
        {"xs5_33", "holds 4 cells"},
        {"#C\n<html>", "line 2, column 1: '<html>' starts no known"},
        {"", "empty"},
        {"#C only this\n", "no pattern"},
        {"!only this\n", "no pattern"}}) {
    EXPECT_TRUE(refuses([file = text] { read(file); }, words)) << text;
  }
  EXPECT_TRUE(refuses([] { read({"\xFF\xFEx\0 \0=\0", 8}); }, "UTF-16"));
}

TEST(Reading, ACallersOwnRuleAndGridStandInForUnknownOnes) {
  const std::string_view text = "x = 1, y = 1, rule = Unheard:Q9,9\no!";
  EXPECT_TRUE(refuses([&] { parse_pattern(text, {.rule = "B2/S"}); }, "grid 'Q9,9'"));
  EXPECT_TRUE(refuses([&] { parse_pattern(text, {.ignore_grid = true}); }, "Unheard.rule"));
  const Pattern pattern = parse_pattern(text, {.rule = "B2/S", .ignore_grid = true}).pattern;
  EXPECT_EQ(pattern.cells.bitmap(), picture("o"));
  EXPECT_EQ(pattern.rule, parse_rule("B2/S"));
}

}  // namespace
}  // namespace warplife
