#include "core/life/rules/text.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "core/formats/formats.hpp"
#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/rules/notations.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

constexpr const char* life_as_map =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

TEST(RuleText, EverySpellingOfConwayIsConway) {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "s23b3", "B3/23", "23/B3", "S23/3", "3/S23",
                           "23/3", "B33/S32", " B3 / S23 ", "B3 S23", "B3_S23", "Life", "CONWAY",
                           "Conway's Life", "23/3/2", "B3aceijknqry/S2-a2a3", life_as_map}) {
    EXPECT_EQ(parse_rule(text), Rule(conway)) << text;
  }
  EXPECT_EQ(parse_rule(std::string(life_as_map) + "=="), Rule(conway));
}

TEST(RuleText, IsSpelledTheSimplestWay) {
  for (const auto& [text, simplest] : Pairs{{"3/23", "B23/S3"},
                                            {"/2", "B2/S"},
                                            {"B3", "B3/S"},
                                            {"S23", "B/S23"},
                                            {"23/", "B/S23"},
                                            {"B/S", "B/S"},
                                            {"day & night", "B3678/S34678"},
                                            {"DayAndNight", "B3678/S34678"},
                                            {"2x2", "B36/S125"},
                                            {"Move", "B368/S245"},
                                            {"34life", "B34/S34"},
                                            {"012/13v", "B13/S012V"},
                                            {"b2s34h", "B2/S34H"},
                                            {"B2ceikn/S21", "B2-a/S12"},
                                            {"w30", "W30"},
                                            {"B2/S345/4", "345/2/4"},
                                            {"B2/S345/C4", "345/2/4"},
                                            {"S345/B2/G4", "345/2/4"},
                                            {"g4b2s345", "345/2/4"},
                                            {"brians brain", "/2/3"},
                                            {"//3", "//3"},
                                            {"12/2/3h", "12/2/3H"},
                                            {"B2/S12H/C3", "12/2/3H"},
                                            {"2-a3_2ci3_4", "2-a3/2ci3/4"},
                                            {"MAPAR/Xfg==/5", "MAPAR/Xfg/5"},
                                            {"b03s23", "B03/S23"},
                                            {"AntiLife", "B0123478/S01234678"},
                                            {"23/3history", "LifeHistory"},
                                            {"HighLifeSuper", "B36/S23Super"},
                                            {"B2/S34HHistory", "B2/S34HHistory"},
                                            {"MAPARYXfgSuper", "MAPARYXfgSuper"},
                                            {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
                                            {"r2, c2, s4,2,5, b3,5, n#", "R2,C0,S2,4-5,B3,5,N#"},
                                            {"R2,C3,M1,S2,4-5,B3,NM", "R2,C3,S1,3-4,B3"},
                                            {"R2,C0,S,B,NN", "R2,C0,S,B,NN"},
                                            {"R1,C0,M1,S0..3,B3..9,NM", "R1,C0,M1,S1..3,B3..9,NM"},
                                            {"modJvN-32", "Hutton32"},
                                            {"jvn-32", "Nobili32"},
                                            {"wireworld", "WireWorld"}}) {
    EXPECT_EQ(to_string(parse_rule(text)), simplest) << text;
  }
}

TEST(RuleText, EachNotationReadsItsExampleWhichIsSavedAsItIs) {
  const std::span<const rules::Notation> table = rules::notation_table();
  ASSERT_GE(table.size(), 6);
  for (const rules::Notation& notation : table) {
    SCOPED_TRACE(notation.example);
    const auto reads_it = [&](const rules::Notation& row) {
      return row.parse(notation.example).has_value();
    };
    EXPECT_EQ(std::to_address(std::ranges::find_if(table, reads_it)), &notation);
    const Pattern pattern{.cells = Cells(picture("o")), .rule = parse_rule(notation.example)};
    EXPECT_EQ(to_string(*pattern.rule), notation.example);
    EXPECT_EQ(parse_pattern(to_rle(pattern)).pattern.rule, pattern.rule);
  }
}

TEST(RuleText, PresetsGoByNameAndAreSpelledSimply) {
  for (const NamedRule& preset : named_rules()) {
    const Rule rule = parse_rule(preset.name);
    EXPECT_EQ(to_string(rule), preset.text);
    EXPECT_EQ(rule.family(), preset.family) << preset.name;
  }
}

// Neighbourhoods below are octal, with a digit for each row.
TEST(RuleText, VAndHLeaveOutTheirCorners) {
  for (unsigned cell = 1; cell < Rule::neighbourhoods; cell *= 2) {
    EXPECT_EQ(parse_rule("B1/SV").next(cell), (cell & 0252) != 0) << cell;
    EXPECT_EQ(parse_rule("B1/SH").next(cell), (cell & 0653) != 0) << cell;
  }
}

TEST(RuleText, HenselsLettersPartitionTheNeighbourhoods) {
  const std::array<std::string_view, 5> letters = {"", "ce", "cekain", "cekainyqjr",
                                                   "cekainyqjrtwz"};
  std::array<int, Rule::neighbourhoods> covered{};
  for (int count = 1; count <= 7; ++count) {
    for (const char letter : letters[std::min(count, 8 - count)]) {
      const Rule rule = parse_rule("B" + std::to_string(count) + letter);
      EXPECT_TRUE(rule.mirror_symmetric());
      for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
        covered[cells] += rule.next(cells) && std::popcount(cells) == count ? 1 : 0;
      }
    }
  }
  for (unsigned cells = 1; cells < 0757; ++cells) {
    EXPECT_EQ(covered[cells], (cells & Rule::centre) == 0 ? 1 : 0) << cells;
  }
  EXPECT_TRUE(parse_rule("B3i").next(0700));
  EXPECT_TRUE(parse_rule("B5i").next(0057));
  EXPECT_TRUE(parse_rule("B2n").next(0401));
  EXPECT_FALSE(parse_rule("B2-n").next(0401));
}

TEST(RuleText, ShortMapsListTheirOwnNeighbours) {
  // Only entry 1, the last neighbour alone, is set.
  EXPECT_EQ(parse_rule("MAPQAAAAA"),
            Rule::from_function([](unsigned cells) { return (cells & 0272) == 0002; }));
  EXPECT_EQ(parse_rule("MAPQAAAAAAAAAAAAAAAAAAAAA"),
            Rule::from_function([](unsigned cells) { return (cells & 0673) == 0001; }));
}

TEST(RuleText, AnyRuleComesBackFromItsSpelling) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 40; ++round) {
    Rule::Table table{};
    for (uint64_t& word : table) word = random();
    const Rule any(table);
    table[0] &= ~uint64_t{1};
    const Rule six =
        Rule::from_function([&](unsigned cells) { return Rule(table).next(cells & 0673); });
    std::string hensel = "B";
    for (const char* count : {"2", "3", "6", "/S2", "4", "5"}) {
      hensel += std::string(count) + (random() % 2 == 0 ? "-" : "") + "cekain"[random() % 6];
    }
    const LifeLike counts{static_cast<uint16_t>(random() & 0x1FE),
                          static_cast<uint16_t>(random() & 0x1FF)};
    EXPECT_EQ(parse_rule(to_string(any)), any) << to_string(any);
    for (const Rule& base : {Rule(table), six, Rule(counts), parse_rule(hensel)}) {
      const int states = 3 + static_cast<int>(random() % 254);
      for (const Rule& rule :
           {base, Rule::generations(base, states), Rule::history(base), Rule::super(base)}) {
        EXPECT_EQ(parse_rule(to_string(rule)), rule) << to_string(rule);
      }
    }
  }
}

// A row to each part, with o for a cell that is in one rectangle.
std::string drawn(const Ranged& rule) {
  std::string rows;
  for (int y = -rule.range; y <= rule.range; ++y) {
    if (!rows.empty()) rows += '/';
    for (int x = -rule.range; x <= rule.range; ++x) {
      rows += ".o!"[std::ranges::count_if(rule.neighbourhood,
                                          [&](Rect part) { return part.contains(Point{x, y}); })];
    }
  }
  return rows;
}

TEST(RuleText, RangedNeighbourhoodsHaveTheirShapes) {
  for (const auto& [letter, rows] : Pairs{{"M", "ooooo/ooooo/ooooo/ooooo/ooooo"},
                                          {"N", "..o../.ooo./ooooo/.ooo./..o.."},
                                          {"C", ".ooo./ooooo/ooooo/ooooo/.ooo."},
                                          {"2", "..o../.ooo./ooooo/.ooo./..o.."},
                                          {"+", "..o../..o../ooooo/..o../..o.."},
                                          {"X", "o...o/.o.o./..o../.o.o./o...o"},
                                          {"*", "o.o.o/.ooo./ooooo/.ooo./o.o.o"},
                                          {"#", ".o.o./ooooo/.ooo./ooooo/.o.o."},
                                          {"B", ".o.o./o.o.o/.ooo./o.o.o/.o.o."},
                                          {"D", "o.o.o/.o.o./o.o.o/.o.o./o.o.o"},
                                          {"H", "ooo../oooo./ooooo/.oooo/..ooo"},
                                          {"A", "o.o../.oo../ooooo/..oo./..o.o"},
                                          {"3", "..o../..o../ooo../...o./....o"},
                                          {"@C01802", "oo.../...../.ooo./...../...o."}}) {
    const Rule rule = parse_rule(std::string("R2,C0,S,B1,N") + letter);
    EXPECT_EQ(drawn(*rule.ranged()), rows) << letter;
    EXPECT_EQ(std::ssize(rule.ranged()->birth), std::ranges::count(std::string_view(rows), 'o'));
    EXPECT_EQ(parse_rule(to_string(rule)), rule) << letter;
  }
  EXPECT_EQ(parse_rule("R500,C0,S,B1").ranged()->neighbourhood.size(), 1);
}

TEST(RuleText, ACellThatCountsItselfSurvivesWithOneNeighbourFewer) {
  for (const char* text : {"R1,C0,M1,S3..4,B3..3,NM", "R1,C0,M0,S2..3,B3..3,NM", "1,3,3,3,4"}) {
    const Bitmap soup = soup_bitmap({12, 12}, {0.4, 1});
    EXPECT_EQ(oracle(soup, Edges::torus, parse_rule(text), 2),
              oracle(soup, Edges::torus, Rule(), 2));
  }
}

TEST(RuleText, ARangedRulesGridIsAtLeastTwiceItsRange) {
  EXPECT_EQ(parse_rule_and_grid("Bosco:T0,40").grid, (Grid{{10, 40}, Edges::torus}));
  EXPECT_EQ(parse_rule_and_grid("Bosco:P0,0").grid, (Grid{{10, 10}, Edges::dead}));
  EXPECT_EQ(parse_rule_and_grid("Bosco:T30,").grid, (Grid{{30, 30}, Edges::torus}));
  EXPECT_EQ(parse_rule_and_grid("Bosco:T").grid, std::nullopt);
}

// Few states at a time, since inheritance needs parents that agree.
TEST(RuleText, MarksFollowTheOracle) {
  std::mt19937 random(1);
  for (const char* text :
       {"B1234/S23Super", "B12/S3HSuper", "B2/S12VHistory", "B0123478/S34678Super"}) {
    const Rule rule = parse_rule(text);
    const std::shared_ptr<const RuleTree> tree = tree_of(rule);
    for (int round = 0; round < 1000; ++round) {
      std::array<uint8_t, 5> states{};
      for (uint8_t& state : std::span(states).first(4)) state = random() % rule.states();
      Neighbourhood around{};
      Bitmap board({3, 3}, rule.planes());
      for (int place = 0; place < 9; ++place) {
        board.set_state({place % 3, place / 3}, around[place] = states[random() % states.size()]);
      }
      ASSERT_EQ(tree->next(around), oracle(board, Edges::dead, rule, 1).state({1, 1}))
          << text << board;
    }
  }
}

TEST(RuleText, MistakesAreExplained) {
  for (const auto& [text, words] : Pairs{{"", "empty"},
                                         {"23", "as in B3/S23"},
                                         {"B39/S23", "9 cannot be a count"},
                                         {"B5/S2V", "4 neighbours"},
                                         {"B7/S2H", "6 neighbours"},
                                         {"B3/B2", "two B parts"},
                                         {"B2z/S", "takes the letters aceikn"},
                                         {"B8c/S", "no letters"},
                                         {"B2-/S", "letters to leave out"},
                                         {"B3/S2 3", "' ' cannot follow 2"},
                                         {"MAPAAA", "not 3"},
                                         {"MAPAAAAA?", "'?' is not a base64 digit"},
                                         {"W256", "0 to 254"},
                                         {"W31", "even"},
                                         {"345/2/257", "2 to 256 states"},
                                         {"345/2/", "2 to 256 states"},
                                         {"23/03/3", "cannot have B0"},
                                         {"B03/S23History", "only if a cell survives"},
                                         {"/2/3History", "only a two-state"},
                                         {"R501,C0,S,B1", "1 to 500"},
                                         {"R1,C257,S,B1", "at most 256"},
                                         {"R1,C0,M2,S,B1", "M is 1"},
                                         {"R1,C0,S9,B1", "9 cannot be a count"},
                                         {"R1,C0,S3-2,B1", "backwards"},
                                         {"R1,C0,S2.3,B1", "expected a number"},
                                         {"R1,C0,B1,S2", "expected S"},
                                         {"R1,C3,S,B0", "needs two states"},
                                         {"R2,C0,S,B1,NQ", "N takes one of"},
                                         {"R2,C0,S,B1,N@FF", "6 hexadecimal digits"},
                                         {"\x1B[2J", "\\x1B"}}) {
    EXPECT_TRUE(refuses([rule = text] { parse_rule(rule); }, words)) << text;
  }
}

TEST(RuleText, OtherAutomataAndGridsAreRefusedByName) {
  for (const auto& [text, words] : Pairs{{"R2,C0,S,B1,NG", "Gaussian"},
                                         {"R2,C0,S,B1,NL", "triangular"},
                                         {"R1,C0,S,B1,N@FFL", "triangular"},
                                         {"R1,C0,S,B1,NW111101111", "weighted"},
                                         {"B3/S23Investigator", "Investigator rules"},
                                         {"Bosco:K20,20", "only T or P"},
                                         {"Bosco:T20+1,20", "no shift"},
                                         {"B2o/S2m34H", "MAP form"},
                                         {"Life:K20*,20*", "only one side is twisted"},
                                         {"Life:K20*,20+1", "only the twisted side"},
                                         {"Life:T20*,20", "only K"},
                                         {"Life:C20+1,20", "only T and K"},
                                         {"Life:S20,30", "square"},
                                         {"Life:T20+1,20-3", "only one side can be shifted"},
                                         {"Life:T0,20+1", "a side can be 0"},
                                         {"Life:K20,0", "a side can be 0"},
                                         {"Life:T20+,20", "as in T100,80"},
                                         {"Life:T2000000000", "sides above"},
                                         {"Life:Q3", "as in T100,80"}}) {
    EXPECT_TRUE(refuses([rule = text] { parse_rule_and_grid(rule); }, words)) << text;
  }
}

TEST(RuleText, ASuffixIsABoundedGrid) {
  EXPECT_EQ(parse_rule_and_grid("B3/S23:T30,20").grid, (Grid{{30, 20}, Edges::torus}));
  EXPECT_EQ(parse_rule_and_grid("B3/S23:p10").grid, (Grid{{10, 10}, Edges::dead}));
  EXPECT_EQ(parse_rule_and_grid("B3/S23:T0,0").grid, std::nullopt);
  EXPECT_EQ(to_string(Rule(), Grid{{3, 4}, Edges::dead}), "B3/S23:P3,4");
  for (const auto& [text, spelled] : Pairs{{"k9,6", "K9,6*"},
                                           {"K8*-3,5", "K8*+1,5"},
                                           {"K7*+1,5", "K7*,5"},
                                           {"C6", "C6,6"},
                                           {"S7,7", "S7"},
                                           {"T8 + 11, 5", "T8+3,5"},
                                           {"T5,9-2", "T5,9-2"},
                                           {"T5+0,9", "T5,9"},
                                           {"T0,20", "T0,20"},
                                           {"P20,0", "P20,0"}}) {
    EXPECT_EQ(to_string(parse_grid(text).value()), spelled);
  }
}

}  // namespace
}  // namespace warplife
