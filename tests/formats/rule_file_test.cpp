#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>

#include "core/life/rule_tree.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;

RuleSearch enclosing(Files files) {
  return {.enclosed = [files = std::move(files)](std::string_view name) {
    const auto found = files.find(name);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  }};
}

Rule rule_from(const std::string& text) {
  return parse_rule("Mine", enclosing({{"Mine.rule", text}}));
}

std::string settings(int states, std::string_view layout = "vonNeumann",
                     std::string_view symmetry = "none") {
  return fmt::format("n_states:{}\nneighborhood:{}\nsymmetries:{}\n", states, layout, symmetry);
}

std::string table_with(int states) { return "@TABLE\n" + settings(states); }

constexpr const char* still_tree =
    "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";

// A random table of three states, and what Golly's manual says that it does.
class RandomTable {
 public:
  using Order = std::vector<int>;

  RandomTable(Order places, std::vector<Order> images, std::mt19937& random)
      : places_(std::move(places)), images_(std::move(images)) {
    while (lines_.size() < 8) {
      std::string line;
      while (line.size() <= places_.size()) line += "0122abcwxyz"[random() % 11];
      line[0] = "12ab"[random() % 4];
      line += random() % 2 == 0 ? line[random() % line.size()] : "012"[random() % 3];
      lines_.push_back(line);
    }
  }

  std::string text() const {
    std::string text = "var a={2,1}\nvar b={a}\nvar c={0,2}\n";
    for (const char name : std::string_view("wxyz")) text += fmt::format("var {}={{0,a}}\n", name);
    for (const std::string& line : lines_) text += fmt::format("{}\n", fmt::join(line, ","));
    return text;
  }

  int next(const Neighbourhood& cells) const {
    for (const std::string& line : lines_) {
      // Of a line's matches, the first has the earliest value of the last repeated variable.
      std::map<std::vector<size_t>, int> results;
      for (const Order& image : images_) {
        std::map<char, char, std::greater<>> bound;
        bool matches = true;
        for (size_t entry = 0; matches && entry <= places_.size(); ++entry) {
          const char state = "012"[cells[entry == 0 ? 4 : places_[image[entry - 1]]]];
          matches = values_of(line[entry]).find(state) != std::string::npos;
          if (std::ranges::count(line, line[entry]) > 1) {
            matches = matches && bound.try_emplace(line[entry], state).first->second == state;
          }
        }
        if (!matches) continue;
        std::vector<size_t> rank;
        rank.reserve(bound.size());
        for (const auto& [name, state] : bound) rank.push_back(values_of(name).find(state));
        results[rank] = (line.back() <= '2' ? line.back() : bound.at(line.back())) - '0';
      }
      if (!results.empty()) return results.begin()->second;
    }
    return cells[4];
  }

 private:
  static std::string values_of(char name) {
    if (name <= '2') return {name};
    return name <= 'b' ? "21" : name == 'c' ? "02" : "021";
  }

  Order places_;
  std::vector<Order> images_;
  std::vector<std::string> lines_;
};

std::vector<RandomTable::Order> images_under(std::string_view symmetry, int neighbours) {
  RandomTable::Order order(neighbours);
  std::iota(order.begin(), order.end(), 0);
  std::vector<RandomTable::Order> images;
  if (symmetry == "permute") {
    for (bool more = true; more; more = std::ranges::next_permutation(order).found)
      images.push_back(order);
    return images;
  }
  const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0'
                    : symmetry == "reflect"        ? 2
                                                   : 1;
  for (int turn = 0; turn < turns; ++turn) {
    images.push_back(order);
    if (symmetry.find("reflect") != symmetry.npos) {
      images.push_back(order);
      std::reverse(images.back().begin() + 1, images.back().end());
    }
    std::ranges::rotate(order, order.begin() + neighbours / turns);
  }
  return images;
}

TEST(RuleFiles, ATablesTreeGivesItsFirstMatch) {
  struct Layout {
    const char* name;
    RandomTable::Order places;
    std::vector<const char*> symmetries;
  };
  std::mt19937 random(1);
  for (const auto& [name, places, symmetries] :
       {Layout{"vonNeumann",
               {1, 5, 7, 3},
               {"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"}},
        Layout{"Moore",
               {1, 2, 5, 8, 7, 6, 3, 0},
               {"none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect",
                "reflect_horizontal"}},
        Layout{"hexagonal",
               {1, 5, 8, 7, 3, 0},
               {"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"}},
        Layout{"oneDimensional", {3, 5}, {"none", "reflect", "permute"}}}) {
    for (const char* symmetry : symmetries) {
      const RandomTable table(places, images_under(symmetry, static_cast<int>(places.size())),
                              random);
      const std::string text = "@TABLE\n" + settings(3, name, symmetry) + table.text();
      const Rule rule = rule_from(text);
      EXPECT_EQ(rule.hexagonal(), places.size() == 6);
      for (int round = 0; round < 300; ++round) {
        Neighbourhood cells{};
        for (uint8_t& cell : cells) cell = random() % 3;
        ASSERT_EQ(rule.file()->tree.next(cells), table.next(cells)) << text;
      }
    }
  }
}

TEST(RuleFiles, PermuteDoesNotTryEveryOrder) {
  std::string text = "@TABLE\n" + settings(256, "Moore", "permute");
  for (int state = 0; state < 4; ++state) {
    text += fmt::format("{},10,20,30,40,50,60,70,{},255\n", state, 80 + state);
  }
  const Rule rule = rule_from(text);
  EXPECT_EQ(rule.file()->tree.next({82, 70, 10, 30, 2, 20, 60, 40, 50}), 255);
  EXPECT_EQ(rule.file()->tree.next({82, 70, 10, 30, 3, 20, 60, 40, 50}), 3);
}

TEST(RuleFiles, EveryFormOfAFileReadsTheSame) {
  const std::string text = "@RULE Mine\nAbout it.\n" + table_with(3) + "010002 # From the north.\n";
  const Rule rule = rule_from(text);
  EXPECT_EQ(rule.file()->tree.next({0, 1}), 2);
  EXPECT_EQ(rule.file()->text, text);
  for (const char* line_end : {"\r\n", "\r"}) {
    std::string changed = "\xEF\xBB\xBF";
    for (const char c : text) changed += c == '\n' ? line_end : std::string(1, c);
    EXPECT_EQ(rule_from(changed).file()->text, text);
  }
  EXPECT_EQ(rule_from(text + "@TREE\n" + still_tree), rule);
  const Rule bare = parse_rule("Mine", enclosing({{"Mine.table", settings(3) + "0, 1 0 0 0, 2"}}));
  EXPECT_EQ(bare, rule);
  EXPECT_EQ(rule_from(bare.file()->text), rule);
  EXPECT_EQ(parse_rule("Mine", enclosing({{"Mine.tree", still_tree}})),
            rule_from(std::string("@TREE\n") + still_tree + text));
}

TEST(RuleFiles, StatesHaveColoursAndNames) {
  const Rule rule = rule_from(
      table_with(5) + "@COLORS\n0 0 0 90 0 0\n2 1 2 99 pale\n9 9 9 9\n@NAMES\n2 a spark # note\n");
  EXPECT_EQ(state_colours(rule),
            (std::vector<uint32_t>{0, 0x40444C, 0x010263, 0x3C0000, 0x5A0000}));
  EXPECT_EQ(state_name(rule, 2), "a spark");
  EXPECT_EQ(state_name(rule, 3), "");
  EXPECT_EQ(state_colours(rule_from(table_with(2) + "@COLORS\n0 255 255 255\n1 0 0 0"))[1],
            0xFFFFFF);

  const Files shared = {{"Worm-1.rule", table_with(2)}, {"Worm-shared.rule", "@COLORS\n1 9 9 99"}};
  EXPECT_EQ(state_colours(parse_rule("Worm-1", enclosing(shared)))[1], 0x090963);
  const Rule recoloured =
      parse_rule("Immigration", enclosing({{"Immigration.rule", "@COLORS\n2 9 9 99"}}));
  EXPECT_EQ(recoloured.file()->tree, parse_rule("Immigration").file()->tree);
  EXPECT_EQ(state_colours(recoloured)[2], 0x090963);
}

TEST(RuleFiles, AMistakeGetsItsLine) {
  std::string vast =
      "@TABLE\n" + settings(9, "Moore", "rotate8reflect") + "var a={0,1,2,3,4,5,6,7,8}\n";
  vast += "var b=a\nvar c=a\nvar d=a\nvar e=a\n";
  for (int line = 0; line < 2; ++line) vast += "a,b,b,c,c,d,d,e,e,a\n";
  const std::string tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {"@RULE Mine", "Mine.rule has no @TABLE or @TREE"},
           {"\n@TABLE\n", "Mine.rule, line 2: a table needs n_states"},
           {"@TABLE\nn_states:257", "line 2: n_states is from 2 to 256"},
           {"@TABLE\nn_states:2\n000000",
            "line 3: n_states, neighborhood and symmetries come before"},
           {"@TABLE\n" + settings(2, "Margolus"), "line 3: neighborhood is one of vonNeumann"},
           {"@TABLE\n" + settings(2, "vonNeumann", "rotate8"), "line 4: symmetries is one of"},
           {table_with(2) + "\r\n1,0,0,0,2,0", "line 6: a state is from 0 to 1, not '2'"},
           {table_with(2) + "100002", "line 5: a state is from 0 to 1"},
           {table_with(2) + "1,0,0,0,0", "line 5: a transition has a centre, 4 neighbours"},
           {table_with(2) + "1,0,q,0,0,0", "line 5: no variable is called 'q'"},
           {table_with(2) + "var a={}", "line 5: a variable needs"},
           {table_with(2) + "var a={0,1}\n1,0,0,0,0,a",
            "line 6: the result 'a' has several states"},
           {table_with(2) + "100000\nn_states:3", "line 6: n_states cannot change"},
           {table_with(2) + "000001", "empty space comes alive"},
           {vast, "line 11: repeated variables and symmetries make over 1000000"},
           {"@TREE\n1 0 1", "line 2: num_states, num_neighbors and num_nodes come before"},
           {tree + "1 0 2", "line 5: a state is from 0 to 1"},
           {tree + "1 0", "line 5: a node has an entry for each of 2 states"},
           {tree + "1 0 1\n2 0 1", "line 6: '1' is not an earlier node of depth 1"},
           {tree + "1 0 1\n3 0 0", "line 6: '0' is not an earlier node of depth 2"},
           {tree + "1 0 1", "line 1: num_nodes is 2, but 1 follow"},
           {tree + "1 0 1\n2 0 0", "its depth is 5"}}) {
    EXPECT_TRUE(refuses([&faulty = text] { rule_from(faulty); }, words)) << text;
  }
  EXPECT_TRUE(refuses([] { parse_rule("Mine", enclosing({{"Mine.table", "\nn_states:1"}})); },
                      "Mine.table, line 2"));
}

// Each folder that is searched is under the scratch folder.
class RuleFolders : public testing::Test {
 protected:
  RuleFolders() {
    for (const auto& [variable, folder] :
         {std::pair{"HOME", "home"}, {"XDG_DATA_HOME", "data"}, {"XDG_DATA_DIRS", "system"}}) {
      const char* value = std::getenv(variable);
      before_[variable] = value != nullptr ? std::optional<std::string>(value) : std::nullopt;
      setenv(variable, (scratch / folder).c_str(), 1);
    }
  }

  ~RuleFolders() override {
    for (const auto& [variable, value] : before_) {
      value ? setenv(variable.c_str(), value->c_str(), 1) : unsetenv(variable.c_str());
    }
  }

  void write(const std::string& name, int states) const {
    std::filesystem::create_directories((scratch / name).parent_path());
    scratch.write(name, table_with(states));
  }

  ScratchFolder scratch;
  RuleSearch search{.beside = scratch / "beside"};

 private:
  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(RuleFolders, TheNearestFileWins) {
  int states = 10;
  for (const std::string folder : {"system/golly/Rules", "home/.golly/Rules", "data/golly/Rules",
                                   "data/warplife/rules", "beside"}) {
    write(folder + "/Immigration.rule", ++states);
    EXPECT_EQ(parse_rule("Immigration", search).states(), states) << folder;
  }
  search.enclosed = enclosing({{"Immigration.rule", table_with(99)}}).enclosed;
  EXPECT_EQ(parse_rule("Immigration", search).states(), 99);

  write("system/golly/Rules/WireWorld.rule", 9);
  EXPECT_EQ(state_name(parse_rule("WireWorld", search), 1), "electron head");
}

TEST_F(RuleFolders, OnlyTheUsersOwnFileHidesAKnownName) {
  write("system/golly/Rules/StarWars.rule", 9);
  EXPECT_EQ(to_string(parse_rule("StarWars", search)), "345/2/4");
  for (const std::string name : {"StarWars", "2x2", "Maple", "Life", "B3_S23"}) {
    write("beside/" + name + ".rule", 9);
    EXPECT_EQ(parse_rule(name, search).states(), name == "Life" || name == "B3_S23" ? 2 : 9)
        << name;
  }
}

TEST_F(RuleFolders, AMissingFileIsNamedWithThePlacesSearched) {
  write("system/golly/Rules/Other.rule", 2);
  for (const char* words : {"no Missing.rule in", "/beside, ", "/data/warplife/rules",
                            "/home/.golly/Rules", "/system/golly/Rules"}) {
    EXPECT_TRUE(refuses([&] { parse_rule("Missing", search); }, words));
  }
}

TEST_F(RuleFolders, ANameDoesNotLeadOutOfAFolder) {
  write("Outside.rule", 2);
  write("beside/inner/Inside.rule", 2);
  write("beside/Cut", 2);
  for (const std::string& name : {std::string("../Outside"), (scratch / "Outside").string(),
                                  std::string("inner/Inside"), std::string("Cut\0", 4)}) {
    EXPECT_TRUE(refuses([&] { parse_rule(name, search); }, "rule '")) << name;
  }
}

TEST_F(RuleFolders, AFileIsCompiledAgainOnlyIfItChanges) {
  write("beside/Mine.rule", 3);
  const Rule first = parse_rule("Mine", search);
  EXPECT_EQ(parse_rule("Mine", search).file(), first.file());
  write("beside/Mine.rule", 4);
  EXPECT_EQ(parse_rule("Mine", search).states(), 4);
}

// Of the next states of a sample of neighbourhoods.
uint64_t digest(const Rule& rule) {
  const RuleTree& tree = rule.file()->tree;
  std::mt19937 random(1);
  uint64_t sum = 0;
  for (int round = 0; round < 100'000; ++round) {
    Neighbourhood cells{};
    for (const int place : tree.order()) cells[place] = random() % tree.states;
    sum = sum * 1'000'003 + tree.next(cells);
  }
  return sum;
}

// The digests are of rules that agreed with bgolly 3.3.
TEST_F(RuleFolders, OurOwnRulesDoWhatGollysDo) {
  std::filesystem::create_directories(scratch / "system/golly/Rules");
  EXPECT_EQ(state_name(parse_rule("WireWorld"), 1), "electron head");
  EXPECT_EQ(state_name(parse_rule("JvN29"), 22), "special wire north, excited");
  for (const auto& [name, expected] : std::initializer_list<std::pair<const char*, uint64_t>>{
           {"WireWorld", 4901173651352827195U},
           {"Langtons-Ant", 4114523332597611138U},
           {"JvN29", 11627124527408163813U},
           {"Nobili32", 10895008966976138784U},
           {"Hutton32", 5676526285540604959U}}) {
    EXPECT_EQ(digest(parse_rule(name)), expected) << name;
  }
}

}  // namespace
}  // namespace warplife
