// Codes, names and the splitting of clusters.
#include <gmock/gmock.h>

#include <set>

#include "core/objects/names.hpp"
#include "core/objects/pointing.hpp"
#include "core/objects/separate.hpp"
#include "tests/objects/patterns.hpp"

namespace warplife::objects {
namespace {

using testing::ElementsAre;
using testing::Optional;

std::optional<std::vector<std::string>> split(const Bitmap& cells, std::string_view rule = "Life") {
  return Separator(parse_rule(rule)).apgcodes(cells);
}

TEST(Names, EachCommonOneIsOfOneObjectWithThatCodeInEveryOrientation) {
  Separator separator((Rule()));
  std::set<std::string_view> names;
  for (const auto& [apgcode, name] : common_names()) {
    Bitmap cells = cells_of_apgcode(apgcode);
    for (int turn = 0; turn < 8; ++turn) {
      EXPECT_THAT(separator.apgcodes(cells), Optional(ElementsAre(apgcode)));
      cells = cells.turned(turn == 3 ? Turn::transpose : Turn::clockwise);
    }
    EXPECT_EQ(name_of(apgcode, Rule()), name);
    EXPECT_TRUE(names.insert(name).second) << name;
  }
  EXPECT_GE(names.size(), 100);
}

TEST(Names, HoldOnlyWhereTheObjectIsTheSame) {
  EXPECT_EQ(name_of("xq4_6frc", Rule()), "Lightweight spaceship");
  EXPECT_EQ(name_of("xq4_153", parse_rule("HighLife")), "Glider");
  EXPECT_EQ(name_of("xq4_153", parse_rule("LifeHistory")), "Glider");
  EXPECT_EQ(name_of("xq5_27", parse_rule("B3/S2-i34q")), "tlife T");
  EXPECT_EQ(name_of("xq5_27", Rule()), std::nullopt);
  EXPECT_EQ(name_of("xs6_356", parse_rule("HighLife")), std::nullopt);
  EXPECT_EQ(name_of("xs4_33", parse_rule("23/3/3")), std::nullopt);
  EXPECT_EQ(name_of("ov_s4", Rule()), std::nullopt);
  // Its ends die, and it is three in a row again; but not as a blinker is.
  EXPECT_EQ(name_of("xp2_7", parse_rule("B23/S2")), std::nullopt);
}

TEST(Separator, SplitsWhatEvolvesAloneAndKeepsWhatDoesNot) {
  EXPECT_THAT(split(picture("oo.oo/oo.oo")), Optional(ElementsAre("xs4_33", "xs4_33")));
  EXPECT_THAT(split(picture("..ooo../......./o.....o/o.....o/o.....o/......./..ooo..")),
              Optional(ElementsAre("xp2_7", "xp2_7", "xp2_7", "xp2_7")));
  EXPECT_THAT(split(picture("oo../oo../..../oooo/o..o")), Optional(ElementsAre("xs10_32qr")));
  EXPECT_THAT(split(picture("oo../oo../..oo/..oo")), Optional(ElementsAre("xp2_318c")));
  EXPECT_EQ(split(picture(".oo/oo./.o.")), std::nullopt);
}

TEST(Separator, DealsIslandsIntoGroups) {
  // A block on a table, and beside that block another, which nothing needs.
  EXPECT_THAT(split(picture("oo../oo../..../oo../oo../..../oooo/o..o")),
              Optional(ElementsAre("xs10_32qr", "xs4_33")));
  // Gabriel Nivasch's pseudo still lifes, which need three groups and four.
  const auto parts = [](std::string_view rle) {
    return split(parse_pattern(rle).pattern.cells.bitmap());
  };
  EXPECT_THAT(parts("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!"),
              Optional(ElementsAre("xs4_33", "xs6_bd", "xs6_bd", "xs8_32qk", "xs8_32qk")));
  EXPECT_THAT(parts("8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!"),
              Optional(testing::SizeIs(4)));
}

TEST(Separator, GivesEachPartItsOwnPeriod) {
  EXPECT_THAT(split(picture("oo...o/oo...o/.....o")), Optional(ElementsAre("xp2_7", "xs4_33")));
  EXPECT_THAT(split(picture(".o......o./..o......o/ooo....ooo")),
              Optional(ElementsAre("xq4_153", "xq4_153")));
}

TEST(Separator, KeepsTogetherWhatJustTwoNeighboursHoldBack) {
  // Nothing dies, and a cell is born if its only neighbour is to its west.
  const Rule rule = Rule::from_function(
      [](unsigned cells) { return (cells & Rule::centre) != 0 || cells == 0040; });
  EXPECT_THAT(Separator(rule).apgcodes(picture("o../..o/..o")), Optional(testing::SizeIs(1)));
  EXPECT_THAT(Separator(rule).apgcodes(picture("o.o/o.o")), Optional(testing::SizeIs(2)));
}

TEST(Apgcodes, OfGenerationsHaveALayerForTheLiveAndMoreForTheDying) {
  // From lifelib's tests.
  const Pattern pattern =
      parse_pattern("x = 8, y = 7, rule = 23/3/11\n4.B$2.2AEC$.2A3ED$ABCHJHE$.2AB.2HF$2.AJ2.G$7.J!")
          .pattern;
  EXPECT_EQ(identify(pattern).apgcode, "xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1");
}

TEST(Apgcodes, OfWideGapsAreReadBackAndTheOversizedAreOnlyCounted) {
  for (const int gap : {3, 4, 38, 39, 40, 41, 43, 78, 79, 150}) {
    const Cells cells = drawn(block) + drawn(block, {gap + 2, 0});
    EXPECT_EQ(identify(in_life(Cells(cells_of_apgcode(*identify(in_life(cells)).apgcode)))).apgcode,
              identify(in_life(cells)).apgcode);
    const Size size = cells_of_apgcode(*identify(in_life(cells)).apgcode).size();
    EXPECT_EQ(std::max(size.width, size.height), gap + 4);
  }
  EXPECT_EQ(identify(in_life(drawn(block) + drawn(block, {196, 196}))).apgcode->front(), 'x');
  EXPECT_EQ(identify(in_life(drawn(block) + drawn(block, {197, 196}))).apgcode, "ov_s8");
  EXPECT_EQ(identify(in_life(drawn(glider) + drawn(glider, {0, 50000}))).apgcode, "ov_q4");
}

TEST(Apgcodes, TurnOnlyAsTheRuleDoes) {
  const auto code = [](const Rule& rule, std::string_view rows) {
    return identify({.cells = drawn(rows), .rule = rule}).apgcode;
  };
  // On hexagons, NW and SE are neighbours like any other.
  const Rule hexagonal = parse_rule("B/S1H");
  EXPECT_EQ(code(hexagonal, "oo"), "xs2_3");
  EXPECT_EQ(code(hexagonal, "o./.o"), "xs2_3");
  EXPECT_EQ(code(parse_rule("B/S1"), "o./.o"), "xs2_12");

  // Nothing is born, and a cell dies only between two others in a row.
  const Rule sideways = Rule::from_function(
      [](unsigned cells) { return (cells & Rule::centre) != 0 && (cells & 0070) != 0070; });
  EXPECT_EQ(code(sideways, "o/o"), "xs2_3");
  EXPECT_EQ(code(sideways, "oo"), "xs2_11");
}

TEST(Apgcodes, UnderATableAreNullButEqualObjectsAreStillGrouped) {
  const Identity identity =
      identify(parse_pattern("x = 12, y = 3, rule = WireWorld\n3C2.C3.2C$5.C$5.C!").pattern);
  EXPECT_EQ(identity.apgcode, std::nullopt);
  EXPECT_EQ(counts_of(identity.objects), (Counts{{"3 cells", 2}, {"2 cells", 1}}));
  EXPECT_EQ(identity.objects.size(), 2);
}

std::string pointed_at(const Cells& cells, const Place& cell,
                       const Box& known = {-90, -90, 180, 180}) {
  const std::optional<Pointed> found = object_at(in_life(cells.crop(known)), cell, 0);
  return found ? label(found->object) : "";
}

TEST(Pointing, NamesOnlyAnObjectThatIsLeftAloneForItsPeriod) {
  const Cells cells = drawn("oo.oo/oo.oo") + drawn(glider, {20, 0}) +
                      drawn(".oo/oo./.o.", {-30, 0}) + classic("Pulsar").cells.moved({0, 30}) +
                      classic("Queen bee shuttle").cells.moved({30, -40});
  EXPECT_EQ(pointed_at(cells, {4, 1}), "Block");
  EXPECT_EQ(pointed_at(cells, {21, 1}), "Glider");
  EXPECT_EQ(pointed_at(cells, {6, 36}), "Pulsar");
  EXPECT_EQ(pointed_at(cells, {30, -37}), "Cis-queen bee shuttle");
  EXPECT_EQ(pointed_at(cells, {2, 0}), "");
  EXPECT_EQ(pointed_at(cells, {-29, 1}), "");
  EXPECT_EQ(pointed_at(drawn(block) + drawn("ooo", {2, 0}), {0, 0}), "");
}

TEST(Pointing, DoesNotTakeAPieceForAnObjectWhereTheKnownCellsEnd) {
  const Cells block_on_table = drawn("oo../oo../..../oooo/o..o");
  EXPECT_EQ(pointed_at(block_on_table, {0, 0}), "Block on table");
  EXPECT_EQ(pointed_at(block_on_table, {0, 0}, {-9, -9, 20, 12}), "");
}

}  // namespace
}  // namespace warplife::objects
