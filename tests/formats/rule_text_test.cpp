#include "core/life/rules/text.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "tests/formats/refusal.hpp"

namespace warplife {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

constexpr const char* life_as_map =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

TEST(RuleText, EverySpellingOfConwayIsConway) {
  for (const char* text : {"B3/S23",
                           "b3s23",
                           "S23/B3",
                           "s23b3",
                           "B3/23",
                           "23/B3",
                           "S23/3",
                           "3/S23",
                           "23/3",
                           "B33/S32",
                           " B3 / S23 ",
                           "B3 S23",
                           "B3_S23",
                           "Life",
                           "CONWAY",
                           "Conway's Life",
                           "LifeHistory",
                           "B3/S23Super",
                           "B3aceijknqry/S2-a2a3",
                           life_as_map}) {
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
                                            {"w30", "W30"}}) {
    EXPECT_EQ(to_string(parse_rule(text)), simplest) << text;
  }
}

TEST(RuleText, PresetsGoByNameAndAreSpelledSimply) {
  for (const NamedRule& preset : named_rules()) {
    EXPECT_EQ(to_string(parse_rule(preset.name)), preset.text);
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
    table[0] &= ~uint64_t{1};
    std::string hensel = "B";
    for (const char* count : {"2", "3", "6", "/S2", "4", "5"}) {
      hensel += std::string(count) + (random() % 2 == 0 ? "-" : "") + "cekain"[random() % 6];
    }
    const LifeLike counts{static_cast<uint16_t>(random() & 0x1FE),
                          static_cast<uint16_t>(random() & 0x1FF)};
    for (const Rule& rule : {Rule(table), Rule(counts), parse_rule(hensel)}) {
      EXPECT_EQ(parse_rule(to_string(rule)), rule) << to_string(rule);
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
                                         {"\x1B[2J", "\\x1B"}}) {
    EXPECT_TRUE(refuses([rule = text] { parse_rule(rule); }, words)) << text;
  }
}

TEST(RuleText, OtherAutomataAndGridsAreRefusedByName) {
  for (const auto& [text, words] : Pairs{{"B03/S23", "B0"},
                                         {"W31", "B0"},
                                         {"MAPgAAAAA", "B0"},
                                         {"345/2/4", "Generations"},
                                         {"/2/3", "Generations"},
                                         {"B2/S/C3", "Generations"},
                                         {"g3b2s", "Generations"},
                                         {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
                                         {"5,34,45,34,58", "Larger than Life"},
                                         {"WireWorld", "rule tables"},
                                         {"Banks-I", "rule tables"},
                                         {"BBM-Margolus-emulated", "rule tables"},
                                         {"B3/S23Investigator", "rule tables"},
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
