// The real program, as a script would use it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>

#include "core/base/units.hpp"
#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

constexpr const char* gosper_gun =
    WARPLIFE_SOURCE_DIR "/assets/patterns/guns/gosper-glider-gun.rle";
constexpr const char* glider = "x = 3, y = 3\nbo$2bo$3o!";

Json run(Words arguments, int64_t generations, std::string_view input = "") {
  arguments.insert(arguments.begin(),
                   {"run", "--json", "--generations", std::to_string(generations)});
  const Finished finished = invoke(arguments, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return Json::parse(finished.out);
}

std::string board_of(const Json& result) {
  std::string edges = result["edges"];
  if (edges == "open") return edges;
  return fmt::format("{}x{} {}", result["width"].get<int>(), result["height"].get<int>(), edges);
}

void expect_one_line(const Finished& finished, int status, const std::string& pattern) {
  EXPECT_EQ(finished.status, status) << finished.err;
  EXPECT_EQ(finished.out, "");
  EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
  EXPECT_TRUE(std::regex_search(finished.err, std::regex(pattern, std::regex::icase)))
      << pattern << " is not in " << finished.err;
}

TEST(Run, TheRPentominoHas116CellsAtGeneration1103) {
  const Json result = run({"-"}, 1103, "b2o$2o$bo!");
  EXPECT_EQ(result["generation"], 1103);
  EXPECT_EQ(result["population"], 116);
  EXPECT_EQ(result["rule"], "B3/S23");
  EXPECT_EQ(result["states"], Json({{"1", 116}}));
  EXPECT_GT(result["ms_per_generation"], 0);
  EXPECT_EQ(result.size(), 10);
}

TEST(Run, TheGosperGunAddsAGliderEvery30) {
  for (const int gliders : {0, 1, 2, 25}) {
    EXPECT_EQ(run({gosper_gun}, 30 * gliders)["population"], 36 + 5 * gliders);
  }
}

TEST(Run, NumbersOfAnySizeAreExact) {
  const Int generation = 30 * power_of_two(100);
  const Int population = 36 + 5 * power_of_two(100);
  const Words words = {"run", gosper_gun, "--generations", generation.get_str()};
  EXPECT_TRUE(invoke(words).out.starts_with(
      fmt::format("generation  {}\npopulation  {}\n", generation, population)));
  Words json = words;
  json.emplace_back("--json");
  EXPECT_TRUE(invoke(json).out.starts_with(fmt::format(
      R"({{"generation":{0},"population":{1},"states":{{"1":{1}}},)", generation, population)));
  for (const auto& [text, digits] :
       {std::pair{"2^70", "1180591620717411303424"}, std::pair{"10^20", "100000000000000000000"}}) {
    EXPECT_TRUE(invoke({"run", "xq4_153", "--generations", text})
                    .out.starts_with(fmt::format("generation  {}\n", digits)));
  }
}

TEST(Run, AnOpenBoardIsAsLargeAsItsCellsUnlessADenseEngineWasNamed) {
  for (const Words& words :
       {Words{"-"}, Words{"-", "--engine", "auto"}, Words{"-", "--engine", "hashlife"}}) {
    const Json result = run(words, 4, glider);
    EXPECT_EQ(result["engine"], "hashlife");
    EXPECT_EQ(result["width"], 3);
  }
  EXPECT_GT(run({"-", "--engine", "cpu-simd"}, 4, glider)["width"], 128);
  const Json soup = run({"--size", "1100", "--edges", "open"}, 0);
  EXPECT_NE(soup["engine"], "hashlife");
  EXPECT_EQ(soup["height"], 1100);
  const Json empty = run({"-"}, 1, "o!");
  EXPECT_EQ(empty["width"], 0);
  EXPECT_EQ(empty["states"], Json::object());
}

TEST(Run, OnlyADenseEngineRefusesAPatternForItsBoundingBox) {
  const char* blinkers = "3o100000000$100000000b3o!";
  EXPECT_EQ(run({"-", "--memory", "100M"}, 1001, blinkers)["bounds"]["height"], 100'000'003);
  expect_one_line(invoke({"run", "-", "--engine", "cpu-simd", "--generations", "1"}, blinkers), 1,
                  "cpu-simd cannot run: a .* board needs .*iB of memory, with .* free");
}

TEST(Run, EveryCaseGivesItsResult) {
  const std::string folder = WARPLIFE_SOURCE_DIR "/tests/commands/cases/";
  std::ifstream table(folder + "expected.tsv");
  std::string file;
  std::string expected;
  std::getline(table, expected);
  int count = 0;
  for (int generations = 0; std::getline(table >> file >> generations >> std::ws, expected);
       ++count) {
    SCOPED_TRACE(file);
    if (const std::string refused = "refused: "; expected.starts_with(refused)) {
      expect_one_line(invoke({"run", folder + file, "--generations", std::to_string(generations)}),
                      1, expected.substr(refused.size()));
      continue;
    }
    const Json result = run({folder + file}, generations);
    EXPECT_EQ(fmt::format("{} {}x{}", result["population"].dump(), result["bounds"]["width"].dump(),
                          result["bounds"]["height"].dump()),
              expected);
  }
  EXPECT_GE(count, 41);
}

// Each leaves the cells of its namesake in after/.
TEST(Run, EveryTrapOfTheRuleFamiliesGivesItsCells) {
  const std::filesystem::path folder = WARPLIFE_SOURCE_DIR "/tests/commands/rule_cases";
  std::ifstream table(folder / "expected.tsv");
  std::string file;
  std::string generations;
  std::string trap;
  std::getline(table, trap);
  int count = 0;
  for (int cells = 0; std::getline(table >> file >> generations >> cells, trap); ++count) {
    SCOPED_TRACE(file + trap);
    const Finished finished =
        invoke({"run", folder / file, "--generations", generations, "--output", "-"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    const Cells result = parse_pattern(finished.out).pattern.cells;
    // Only their cells count, and their rules' files are not beside them.
    std::ifstream after(folder / "after" / file);
    std::string runs;
    std::getline(after, trap);
    std::getline(after, runs, '!');
    const Cells expected = parse_pattern("x = 0, y = 0, rule = //256\n" + runs + "!").pattern.cells;
    EXPECT_EQ(result.population(), cells);
    EXPECT_EQ(result.moved(expected.frame().corner() - result.frame().corner()), expected);
  }
  EXPECT_EQ(count, 17);
}

TEST(Run, MarksAreCountedAsStatesButNotAsPopulation) {
  const char* marked = "x = 5, y = 1, rule = LifeHistory\nBACDF!";
  const Json result = run({"-"}, 0, marked);
  EXPECT_EQ(result["population"], 2);
  EXPECT_EQ(result["bounds"]["width"], 2);
  EXPECT_EQ(result["states"], Json({{"1", 1}, {"2", 1}, {"3", 1}, {"4", 1}, {"6", 1}}));
  const Finished bench = invoke({"bench", "-", "--generations", "0", "--json"}, marked);
  EXPECT_EQ(Json::parse(bench.out)["results"].at(0)["population"], 2);

  for (const char* command : {"run", "bench"}) {
    const Finished named =
        invoke({command, "-", "--generations", "0", "--engine", "cpu-simd", "--json"}, marked);
    EXPECT_EQ(named.status, 0) << named.err;
    EXPECT_TRUE(std::regex_search(named.out, std::regex(R"("rule": ?"B3/S23")"))) << named.out;
    EXPECT_TRUE(std::regex_search(named.err, std::regex("marks are dropped.*state 6")))
        << named.err;
  }
  EXPECT_EQ(run({"--size", "8", "--rule", "LifeHistory", "--engine", "cpu-simd"}, 0)["rule"],
            "B3/S23");
}

TEST(Run, ARuleThatIsNamedIsLookedForBesideTheFile) {
  const char* file = WARPLIFE_SOURCE_DIR "/tests/commands/rule_cases/tube.rle";
  const Json result = run({file, "--rule", "BoundPair:P20,10"}, 0);
  EXPECT_EQ(result["rule"], "BoundPair");
  EXPECT_EQ(board_of(result), "20x10 dead");
  EXPECT_EQ(board_of(run({file}, 0)), "7x5 tube");
  EXPECT_EQ(board_of(run({file, "--edges", "dead"}, 0)), "2048x5 dead");
}

TEST(Run, OptionsOverrideTheFileAndTheFileTheDefaults) {
  const char* bounded = "x = 1, y = 1, rule = B36/S23:P30,20\no!";
  EXPECT_EQ(board_of(run({}, 0)), "2048x2048 torus");
  EXPECT_NEAR(run({}, 0)["population"].get<double>() / (2048 * 2048), 0.25, 0.002);
  EXPECT_EQ(run({"--random", "0"}, 1)["bounds"], nullptr);
  EXPECT_EQ(board_of(run({"--size", "010x7", "--edges", "clamp"}, 0)), "10x7 clamp");
  EXPECT_EQ(board_of(run({"--rule", "B3/S23:P5,6"}, 0)), "5x6 dead");
  EXPECT_EQ(board_of(run({"--rule", "B3/S23:P5,6", "--size", "9"}, 0)), "9x9 dead");
  EXPECT_EQ(board_of(run({"-"}, 0, glider)), "open");
  EXPECT_EQ(board_of(run({"-", "--size", "9"}, 0, glider)), "9x9 torus");
  EXPECT_EQ(board_of(run({"-", "--edges", "dead"}, 0, glider)), "2048x2048 dead");
  EXPECT_EQ(board_of(run({"-"}, 0, bounded)), "30x20 dead");
  EXPECT_EQ(board_of(run({"-", "--edges", "clamp"}, 0, bounded)), "30x20 clamp");
  EXPECT_EQ(board_of(run({"-", "--edges", "open"}, 0, bounded)), "open");
  EXPECT_EQ(run({"-"}, 0, bounded)["rule"], "B36/S23");
  EXPECT_EQ(run({"-", "--rule", "seeds"}, 0, bounded)["rule"], "B2/S");
  EXPECT_EQ(run({"xq4_153", "--size", "3"}, 0)["bounds"],
            Json::parse(R"({"x": -1, "y": -1, "width": 3, "height": 3})"));
}

TEST(Run, EveryAvailableEngineGivesTheOraclesCellsForASeed) {
  const std::map<std::string, std::string> instead_of_life = {
      {"multi-state", "345/2/4"},
      {"Generations", "345/2/4"},
      {"counting", "345/2/4"},
      {"ranged", "R2,C0,M1,S6..11,B9..11,NM"}};
  int available = 0;
  for (const Json& engine : Json::parse(invoke({"engines", "--json"}).out)) {
    const auto other = instead_of_life.find(engine["rules"]);
    const std::string rule = other != instead_of_life.end() ? other->second : "Life";
    const Size size = engine["name"] == "hashlife" ? Size{64, 32} : Size{70, 33};
    Bitmap soup(size, parse_rule(rule).planes());
    soup.fill(whole(size), {0.4, 7});
    const Cells expected(oracle(soup, Edges::torus, parse_rule(rule), 21), centred(size).corner());
    const Finished finished = invoke(
        {"run", "--size", format_size(size), "--random", "0.4", "--seed", "7", "--generations",
         "21", "--engine", engine["name"], "--rule", rule, "--threads", "2", "--output", "-"});
    if (engine["available"] == true) {
      ++available;
      EXPECT_EQ(parse_pattern(finished.out).pattern.cells, expected.trimmed());
    } else {
      expect_one_line(finished, 1, "cannot run");
      EXPECT_NE(finished.err.find(engine["reason"].get<std::string>()), std::string::npos);
    }
  }
  EXPECT_GE(available, 1);
}

TEST(Run, ARuleFileInTheCurrentFolderServesAPatternThatIsInNone) {
  const ScratchFolder folder;
  folder.write("Still.rule",
               "@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n");
  for (const char* name : {"xq4_153", "soup:a"}) {
    const Finished finished = Process({"env", "-C", folder.path(), WARPLIFE_PROGRAM, "run", name,
                                       "--rule", "Still", "--generations", "1"})
                                  .wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
  }
}

TEST(Run, ASavedBoardResumesExactly) {
  const ScratchFolder folder;
  for (const char* edges : {"torus", "dead", "clamp", "open"}) {
    const auto soup_after = [edges](const char* generations, const std::string& output) {
      return invoke({"run", "--size", "41x30", "--edges", edges, "--rule", "HighLife",
                     "--generations", generations, "--output", output});
    };
    for (const char* name : {"a.rle", "a.mc.gz"}) {
      ASSERT_EQ(soup_after("20", folder / name).status, 0);
      EXPECT_EQ(invoke({"run", folder / name, "--generations", "30", "--output", "-"}).out,
                soup_after("50", "-").out);
    }
  }
}

TEST(Run, WrongUsageIsOneLineAndStatus2) {
  for (auto [arguments, pattern] : std::vector<std::pair<Words, std::string>>{
           {{"--size", "0"}, "--size: expected N or WxH"},
           {{"--size", "3x"}, "--size"},
           {{"--size", "99999999999999999999"}, "--size"},
           {{"--edges", "moebius"}, "torus, dead, clamp, open, klein"},
           {{"--rule", "B9/S"}, "8 neighbours"},
           {{"a.rle", "--rule", "B9/S"}, "8 neighbours"},
           {{"xq4_153", "--rule", "Unheard"}, "--rule: .*Unheard.rule"},
           {{"--random", "25"}, "0 to 1"},
           {{"--random", "nan"}, "0 to 1"},
           {{"--seed", "-1"}, "--seed"},
           {{"--threads", "two"}, "--threads"},
           {{"--engine", "warp"}, "cpu-array"},
           {{"--colour"}, "--colour"},
           {{"a.rle", "b.rle"}, "b.rle"},
           {{"a.rle", "--random", "0.5"}, "excludes"},
           {{"--json", "--output", "-"}, "standard output"}}) {
    arguments.insert(arguments.begin(), {"run", "--generations", "1"});
    expect_one_line(invoke(arguments), 2, pattern);
  }
  expect_one_line(invoke({"run"}), 2, "--generations");
  expect_one_line(invoke({"run", "--generations", "-1"}), 2, "--generations");
  expect_one_line(invoke({"--size", "9", "run", "--generations", "1"}), 2, "after 'run'");
  expect_one_line(invoke({"run", "--generations", "2^1021"}), 2, "--generations.*2\\^1020");
  expect_one_line(invoke({"bench", "a.rle"}), 2, "--generations");
  expect_one_line(invoke({"bench", "--generations", "1"}), 2, "FILE");
  expect_one_line(invoke({"bench", "--edges", "open"}), 2, "not open");
  expect_one_line(invoke({"bench", "a.rle", "--generations", "1", "--window"}), 2, "excludes");
  expect_one_line(invoke({"bench", "--engine", "auto", "--engine", "hashlife"}), 2, "no other");
  expect_one_line(invoke({"bench", "--json", "--csv"}), 2, "excludes");
}

TEST(Run, AFailureIsOneLineAndStatus1BeforeAnyWork) {
  const ScratchFolder folder;
  for (auto [arguments, pattern] : std::vector<std::pair<Words, std::string>>{
           {{folder / "absent.rle"}, "absent.rle: No such file"},
           {{folder.path()}, "Is a directory"},
           {{"--size", "1000000000"}, "needs .*iB of .*memory"},
           {{gosper_gun, "--size", "30"}, "needs 36x9"},
           {{"--rule", "tlife", "--engine", "cpu-array"}, "cpu-array cannot run"},
           {{"--output", folder / "absent/a.rle"}, "cannot write"},
           {{"--output", folder / "a.doc"}, "\\.rle"}}) {
    arguments.insert(arguments.begin(), {"run", "--generations", "1000000000000"});
    expect_one_line(invoke(arguments), 1, pattern);
  }
}

TEST(Run, WarningsGoToTheStandardError) {
  const Finished finished = invoke({"run", "-", "--generations", "0", "--json"}, "3o");
  EXPECT_EQ(Json::parse(finished.out)["population"], 3);
  EXPECT_TRUE(finished.err.starts_with("warplife: warning: ")) << finished.err;
}

TEST(Program, HelpVersionAndThreadsWorkEverywhere) {
  for (const Words& command :
       {Words{}, {"run"}, {"record"}, {"identify"}, {"search"}, {"bench"}, {"engines"}}) {
    const auto answer = [&](const char* flag) {
      Words words = command;
      words.emplace_back(flag);
      const Finished finished = invoke(words);
      EXPECT_EQ(finished.status, 0) << finished.err;
      return finished.out;
    };
    EXPECT_NE(answer("--help").find("--threads"), std::string::npos);
    EXPECT_EQ(answer("--version"), "warplife " WARPLIFE_VERSION "\n");
  }
  EXPECT_NE(invoke({"--threads", "1", "engines"}).out.find("cpu-array"), std::string::npos);
}

}  // namespace
}  // namespace warplife
