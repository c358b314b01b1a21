// Patterns as they are found: in posts, spreadsheets, pictures and old programs' files.
#include <gmock/gmock.h>

#include "core/formats/formats.hpp"
#include "core/formats/lines.hpp"
#include "core/images/image.hpp"
#include "core/life/rules/text.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Bitmap glider() { return picture(".o./..o/ooo"); }
Pattern read(std::string_view text) { return parse_pattern(text).pattern; }

void expect_gliders(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    for (const char* end : {"", "\n", "\x1A", "\r\n\x1A\x1A"}) {
      SCOPED_TRACE(text + end);
      const LoadedPattern loaded = parse_pattern(text + end);
      EXPECT_EQ(loaded.pattern.cells.bitmap(), glider());
      EXPECT_THAT(loaded.warnings, testing::IsEmpty());
    }
  }
}

TEST(Pictures, RowsFromASpreadsheetHaveACellInEachField) {
  expect_gliders({".\tO\t.\n.\t.\tO\nO\tO\tO", "\tO\t\n\t\tO\nO\tO\tO", "0\t1\t0\n0\t0\t1\n1\t1\t1",
                  "\t1\n\t\t1\n1\t1\t1", ".,O,.\n.,.,O\nO,O,O", ",O,\n,,O\nO,O,O",
                  "0, 1, 0\n0, 0, 1\n1, 1, 1", ";X;\n;;X\nX;X;X", ". O .\n. . O\nO O O",
                  "0 1 0\n0 0 1\n1 1 1", " . \t O\n.\t.\tO\nO\tO\tO",
                  "#Life 1.05\n#P 0 0\n.\t*\n.\t.\t*\n*\t*\t*"});
}

TEST(Pictures, IndentationAndDeadCellsAreNotTakenForSeparators) {
  expect_gliders({"\t.O.\n\t..O\n\tOOO", ",O,\n,,O\nOOO"});
  EXPECT_EQ(read("O O\n O\nO O").cells.bitmap(), picture("o.o/.o./o.o"));
  EXPECT_EQ(read("1\t\t1\n1\t1").cells.bitmap(), picture("o.o/oo."));
  const LoadedPattern either = parse_pattern("O,O\nO,O");
  EXPECT_EQ(either.pattern.cells.bitmap(), picture("o.o/o.o"));
  EXPECT_THAT(either.warnings, ElementsAre(HasSubstr("commas")));
}

TEST(Pictures, AnyOneMarkIsAlive) {
  expect_gliders({".@.\n..@\n@@@", ".#.\n..#\n###", "#C a note\n-#-\n--#\n###", ".x.\n..x\nxxx",
                  "_+_\n__+\n+++", "010\n001\n111", ".0.\n..0\n000", "□■□\n□□■\n■■■",
                  "·♥·\n··♥\n♥♥♥", "#####\n#....\n.O\n..O\nOOO"});
  EXPECT_EQ(read("#.#\n###").cells.bitmap(), picture("o.o/ooo"));
  EXPECT_EQ(read("#Life 1.05\n#P 4 7\n+.+").cells.frame().corner(), (Place{4, 7}));
  EXPECT_TRUE(refuses([] { read("..x\n..+"); }, "line 1, column 3"));
}

TEST(Pictures, DblifeHasCounts) {
  expect_gliders({"! \"main\"\n3k8h@!\n.O\n2.O\n3O"});
  EXPECT_EQ(read("!\nO69.70O.O\n2.\nO").cells.bitmap(), read("o69b70obo2$o!").cells.bitmap());
  EXPECT_TRUE(refuses([] { read("!\n.O3\n"); }, "line 2, column 3"));
  EXPECT_TRUE(refuses([] { read("!\n99999999999999999999O\n"); }, "a count from 1"));
}

TEST(Coordinates, AreReadUnderAnyHeader) {
  for (const std::string header : {"", "#Life 1.05\n#N\n", "#A\n", "#R\n", "#C hi\n#Life 1.06\n"}) {
    expect_gliders({header + "0 -1\n1 0\n-1 1\n0 1\n1 1", header + "1,0\n2,1\n0,2\n1,2\n2,2"});
  }
  EXPECT_EQ(read("#R 10 -20\n1 2\n").cells.frame().corner(), (Place{11, -18}));
}

TEST(Signatures, MayStandBelowComments) {
  expect_gliders({"#C hi\n[M2]\n.*$..*$***$\n4 0 0 0 1", "#C hi\n#MCell 4.20\n#L .A$2.A$3A",
                  "#C hi\n#Life 1.05\n.O\n..O\nOOO", "#C hi\nxq4_456"});
  EXPECT_EQ(read("#N Dot\n[M2]\n*$\n").description.name, "Dot");
}

TEST(Rle, TheLastHeaderCounts) {
  const Pattern last =
      read("x = 9, y = 9, rule = WireWorld:T9,9\nx = 2, y = 2, rule = B36/S23\nz!");
  EXPECT_EQ(last, read("x = 2, y = 2, rule = B36/S23\no!"));
}

TEST(Rle, RulesHaveTheirUsualNamesAndAShiftMayBeZero) {
  EXPECT_EQ(read("x = 1, y = 1, rule = LeapLife\no!").rule, parse_rule("B2n3/S23-q"));
  EXPECT_EQ(read("x = 1, y = 1, rule = Vote 4/5\no!").rule, parse_rule("Anneal"));
  EXPECT_EQ(parse_rule("honeylifeHistory"), parse_rule("B38/S238History"));
  for (const char* grid : {"T10+0,8", "T10,8-0"}) EXPECT_EQ(parse_grid(grid), parse_grid("T10,8"));
}

TEST(Posts, ProseAndMarkupAroundAPatternAreSkipped) {
  const std::string rle = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
  expect_gliders({"Look!\nCode: Select all\n" + rle + "\nEnjoy.", "[code]" + rle + "[/code]",
                  "Ooh, nice\n```rle\n" + rle + "\n```", "Code: Select all " + rle,
                  "Bob wrote:\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\nThanks", "1.\n--\n" + rle,
                  "So\nx = the column\n<pre><code>" + rle + "</code></pre>"});
  const Pattern pattern = read("Hi\n[code]#CXRLE Pos=5,6\n#N Ship\n" + rle + "\n[/code]\nBye");
  EXPECT_EQ(pattern.cells.frame().corner(), (Place{5, 6}));
  EXPECT_EQ(pattern.description, (Description{"Ship", "", {"Hi", "Bye"}}));
  EXPECT_TRUE(refuses([] { read("Hi\n\nx = 3, y = 3\nbo$2k!"); }, "line 4, column 5"));
}

TEST(Posts, AnyFormatMayStandInACodeBlock) {
  expect_gliders({"```text\n.O\n..O\nOOO\n```", "[code]\n[M2]\n.*$..*$***$\n[/code]"});
}

TEST(Posts, OfSeveralPatternsTheFirstIsReadWithAWarning) {
  for (const char* text :
       {"x = 3, y = 3\nbo$2bo$3o!\nAnd:\n[code]x = 2, y = 1\n2o![/code]", "bo$2bo$3o!\n2o$2o!",
        "!Name: A\n.O\n..O\nOOO\n!Name: B\nOO", "#Life 1.05\n.*\n..*\n***\n#Life 1.05\n**",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n#Life 1.06\n9 9", "[M2]\n.*$..*$***$\n[M2]\n**$",
        "#MCell\n#L .A$2.A$3A\n#MCell\n#L AA", "xq4_456\nxs4_33"}) {
    const LoadedPattern loaded = parse_pattern(text);
    EXPECT_EQ(loaded.pattern.cells.bitmap(), glider()) << text;
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("several patterns"))) << text;
  }
}

TEST(Posts, ACodeBlockMayOpenInMidLine) {
  const std::string rle = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
  expect_gliders({"look: [code]" + rle + "[/code] nice", "<p>See <PRE><code>" + rle + "</code>",
                  "so ```" + rle + "```", "try `x = 3, y = 3, rule = B3/S23 bo$2bo$3o!` now",
                  "Write `x = 1, y = 1` first:\n" + rle + "\nnot [code]x = 2, y = 2[/code]",
                  "!See [code]x = 1, y = 1\n.O\n..O\nOOO"});
  EXPECT_EQ(read("Hi: [code]#N Ship\n" + rle).description, (Description{"Ship", "", {"Hi:"}}));
}

TEST(Posts, APatternTakesNothingFromItsNeighbours) {
  const std::string first = "x = 1, y = 1, rule = B3/S23:P9,9\no!\n#C mine\n";
  const std::string notes = "#O her\n#C warplife format 1: edges = clamp\n#C [[ PASTE o! ]]\n";
  const std::string second = "x = 3, y = 1\n3o!\n#N late\n[[ ZOOM 2\nPASTE 2o$2o! 10 10 ]]\nBye";
  for (const std::string& between : {std::string(), std::string("\n") + notes,
                                     "#N second\n\n" + notes, "Code: Select all\n" + notes,
                                     "[/code]\n[code]" + notes, "#CXRLE Pos=1,1\n#N b\n" + notes}) {
    const LoadedPattern loaded = parse_pattern((first + between).append(second));
    Pattern expected = read(first);
    // Directly above a header, with nothing to part them, a comment is that header's.
    if (between.empty()) expected.description = {};
    for (const char* line : {"x = 3, y = 1", "3o!", "Bye"}) {
      expected.description.comments.emplace_back(line);
    }
    EXPECT_TRUE(loaded.pattern == expected) << between << to_rle(loaded.pattern);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("several patterns"))) << between;
  }
  EXPECT_EQ(read(first + "And: [code]#N b\n" + second).description,
            (Description{"", "", {"mine", "And:", "x = 3, y = 1", "3o!", "Bye"}}));
  EXPECT_EQ(read("o!\n#N Dot").description.name, "Dot");
  EXPECT_EQ(read("Hi\n#N A\n2o$2o!\n#N B\nx = 1, y = 1\no!").description.name, "B");
}

TEST(Posts, ABinaryFileThatHoldsAPatternIsNotOne) {
  for (const std::string& start : {std::string("ab"), std::string(99, 'k')}) {
    EXPECT_TRUE(refuses([&] { read(start + '\0' + "\nx = 1, y = 1\no!"); }, "it is binary"));
  }
}

TEST(Posts, OnlyAScriptThatAddsCellsBringsAWarning) {
  for (const char* text : {"o!\n[[ PASTE 2o$2o! 5 5 ]]", "#C [[ ZOOM 4\n#C paste a 1 1 ]]\no!",
                           "o! [[ RANDOMIZE ]]"}) {
    EXPECT_THAT(parse_pattern(text).warnings, ElementsAre(HasSubstr("LifeViewer"))) << text;
  }
  expect_gliders({"#C [[ ZOOM 4 LABEL 0 0 4 \"do PASTE it\" ]] then paste it\nbo$2bo$3o!"});
}

TEST(MCell, ColouredCellsAreAlive) {
  expect_gliders({"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 99\n#L .B$2.bF$2aXH"});
  expect_gliders({"#MCell\n#GAME Larger than Life\n#RULE R2,C0,M1,S3..4,B3..3,NM\n#L .B$2.A$3C"});
}

TEST(Png, DarkPixelsAreAliveAndClearOnesDead) {
  const Image colours{{4, 1}, 4, {0, 0, 90, 255, 250, 250, 0, 255, 0, 0, 0, 0, 60, 60, 60, 255}};
  const std::string file = encode_png(colours);
  const LoadedPattern loaded = parse_pattern(file);
  EXPECT_EQ(loaded.pattern.cells.bitmap(), picture("o..o"));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("not black and white")));
  EXPECT_TRUE(refuses([&] { read(file.substr(0, 50)); }, "the PNG cannot be read"));
}

TEST(Png, OneTooShortForItsSizeIsRefusedUnread) {
  const Image white{{2000, 2000}, 1, std::vector<uint8_t>(4'000'000, 255)};
  EXPECT_TRUE(refuses([&] { read(encode_png(white).substr(0, 200)); }, "too short for a picture"));
}

TEST(Png, OpensButDoesNotCountAsSaving) {
  EXPECT_FALSE(saves_a_pattern("a.png"));
  EXPECT_FALSE(saves_a_pattern("a.PNG.gz"));
  EXPECT_TRUE(saves_a_pattern("a.cells"));
}

TEST(Comments, OneLineCannotPassTheLimit) {
  constexpr size_t limit = size_t{16} << 20;
  const std::string line = std::string(limit - 1, 'a') + "é" + std::string(1 << 20, 'a');
  for (const auto& [before, after] : {std::pair{"#C ", "\no!"},
                                      {"#N ", "\n#O me\no!"},
                                      {"#O ", "\no!"},
                                      {"o!", ""},
                                      {"!Name: ", "\nO"},
                                      {"!Author: ", "\nO"}}) {
    const LoadedPattern loaded = parse_pattern(before + line + after);
    const auto& [name, author, comments] = loaded.pattern.description;
    EXPECT_EQ(name.size() + author.size() + (comments.empty() ? 0 : comments[0].size()), limit - 1);
    EXPECT_EQ(loaded.pattern.cells.bitmap(), picture("o")) << before;
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("beyond 16.0 MiB"))) << before;
  }
}

TEST(Comments, PaddingInThemDoesNotMakeASavedFileBinary) {
  const Pattern padded = parse_pattern(std::string("o$o! A\0\0\0", 9)).pattern;
  for (const std::string& saved : {to_rle(padded), to_macrocell(padded)}) {
    EXPECT_THAT(parse_pattern(saved).pattern.description.comments, ElementsAre("A"));
  }
}

// How much is held of a line that goes on from `start` to 20 MiB.
size_t held_of_long_line(std::string_view start, char filler) {
  std::string text(start);
  text.resize(size_t{20} << 20, filler);
  formats::Lines lines(formats::bytes_of(text));
  return lines.next().value_or("").size();
}

TEST(Comments, OnlyTheyAreCutWhileTheLineIsRead) {
  for (const char* start : {"#C ", "# ", "  #C ", "#X", "!", " ! "}) {
    EXPECT_LT(held_of_long_line(start, 'a'), size_t{17} << 20) << start;
  }
  EXPECT_EQ(held_of_long_line("#L ", 'A'), size_t{20} << 20);
  EXPECT_EQ(held_of_long_line("#.", '#'), size_t{20} << 20);
}

}  // namespace
}  // namespace warplife
