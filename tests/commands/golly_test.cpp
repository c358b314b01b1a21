// Agreement with Golly itself, where its bgolly and its patterns are installed.
#include <gtest/gtest.h>

#include "core/base/text.hpp"
#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

class Golly : public testing::Test {
 protected:
  void SetUp() override {
    if (Process({"bgolly"}).wait().status == 127) GTEST_SKIP() << "bgolly is not installed";
  }

  // Only a macrocell keeps the position, and only the hashing algorithms read and write one.
  Pattern by_golly(const fs::path& file, const Int& generation, const char* algorithm = "HashLife",
                   const char* name = "golly.mc") const {
    const fs::path result = folder / name;
    fs::remove(result);
    Process({"bgolly", "-a", algorithm, "-s", rule_folder, "-m", generation.get_str(), "-o", result,
             file})
        .wait();
    return load_pattern(result).pattern;
  }

  static Pattern by_warplife(const fs::path& file, int64_t generations) {
    const Finished finished =
        invoke({"run", file, "--generations", std::to_string(generations), "--output", "-"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return parse_pattern(finished.out).pattern;
  }

  ScratchFolder folder;
  std::string rule_folder = "/usr/share/golly/Rules/";
};

TEST_F(Golly, ItsOwnPatternsRunTheSame) {
  const fs::path patterns = "/usr/share/golly/Patterns";
  if (!fs::exists(patterns)) GTEST_SKIP() << "Golly's patterns are not installed";
  int compared = 0;
  for (const char* name :
       {"Life/Breeders/breeder.lif", "Life/Methuselahs/acorn.lif", "Life/Guns/golly-ticker.rle",
        "Life/Bounded-Grids/agar-p3.rle", "Life-Like/persian-rugs.lif",
        "Life-Like/Day-and-Night-gun-and-antigun.rle", "Non-Totalistic/Sierpinski-builder.rle",
        "HashLife/mosquito5.mc"}) {
    if (!fs::exists(patterns / name)) continue;  // The collection changes between releases.
    ++compared;
    const Pattern ours = by_warplife(patterns / name, 100);
    EXPECT_TRUE(ours.cells.bitmap() == by_golly(patterns / name, ours.generation).cells.bitmap())
        << name;
  }
  EXPECT_GE(compared, 3);
}

TEST_F(Golly, APatternOfEachFamilyAndGridRunsTheSame) {
  const fs::path patterns = "/usr/share/golly/Patterns";
  if (!fs::exists(patterns)) GTEST_SKIP() << "Golly's patterns are not installed";
  int compared = 0;
  for (const auto& [name, algorithm] : {std::pair{"Generations/Bloomerang.mcl", "Generations"},
                                        {"Larger-than-Life/Bosco.mcl", "Larger than Life"},
                                        {"WireWorld/gate-XOR.mcl", "RuleLoader"},
                                        {"Loops/Langtons-Loops.rle", "RuleLoader"},
                                        {"Self-Rep/JvN/cell-coders-demo.rle", "JvN"},
                                        {"Life-Like/p168-knightship.rle", "QuickLife"},
                                        {"Life/Bounded-Grids/Klein-bottle.rle", "RuleLoader"},
                                        {"Life/Bounded-Grids/sphere.rle", "RuleLoader"}}) {
    if (!fs::exists(patterns / name)) continue;
    ++compared;
    const Pattern ours = by_warplife(patterns / name, 30);
    const Cells theirs = by_golly(patterns / name, ours.generation, algorithm, "golly.rle").cells;
    EXPECT_TRUE(ours.cells == theirs.moved(ours.cells.frame().corner() - theirs.frame().corner()))
        << name;
  }
  EXPECT_GE(compared, 3);
}

TEST_F(Golly, ItResumesOurStatesInPlaceAndPassesOverAnEnclosedRule) {
  rule_folder = WARPLIFE_SOURCE_DIR "/tests/commands/rule_cases/";
  for (const auto& [start, algorithm] : {std::pair{"gen-hex-256.rle", "Generations"},
                                         {"jvn29.rle", "JvN"},
                                         {"table-bound.rle", "RuleLoader"}}) {
    for (const char* name : {"ours.rle", "ours.mc"}) {
      SCOPED_TRACE(std::string(start) + " " + name);
      ASSERT_EQ(
          invoke({"run", rule_folder + start, "--generations", "3", "--output", folder / name})
              .status,
          0);
      fs::copy(rule_folder + "BoundPair.rule", folder.path(), fs::copy_options::skip_existing);
      EXPECT_EQ(by_warplife(folder / name, 4).cells, by_golly(folder / name, 7, algorithm).cells);
    }
  }
}

TEST_F(Golly, ItMeansTheSameByEveryHenselLetterAndByMap) {
  std::vector<Rule> rules = {Rule::from_function([](unsigned cells) { return cells % 7 == 3; })};
  for (const char letter : std::string_view("cekainyqjrtwz")) {
    const std::string_view counts = is_one_of(letter, "ce")     ? "1234567"
                                    : is_one_of(letter, "kain") ? "23456"
                                    : is_one_of(letter, "yqjr") ? "345"
                                                                : "4";
    std::string text = "B";
    for (const char count : counts) text += {count, letter};
    rules.push_back(parse_rule(text));
    EXPECT_EQ(to_string(rules.back()), text + "/S");
  }
  const Cells soup(soup_bitmap({120, 120}, {.density = 0.5}));
  for (const Rule& rule : rules) {
    const fs::path file = folder.write("soup.rle", to_rle({.cells = soup, .rule = rule}));
    EXPECT_TRUE(by_warplife(file, 1).cells == by_golly(file, 1).cells) << to_string(rule);
  }
}

TEST_F(Golly, ItResumesOurFilesInPlace) {
  for (const char* rule : {"B3/S23:T41,30", "B36/S23:P40,31", "B2/S34H", "B13/S012V", "W30",
                           "B2ek3-ajqy4ciw/S1e2-in3kr4nqz5jy6a"}) {
    for (const char* name : {"ours.rle", "ours.mc", "ours.rle.gz"}) {
      SCOPED_TRACE(std::string(rule) + " " + name);
      std::vector<std::string> arguments = {"run", "--rule",   rule,         "--generations",
                                            "7",   "--output", folder / name};
      if (!is_one_of(':', rule)) {
        arguments.insert(arguments.end(), {"--size", "20", "--edges", "open"});
      }
      ASSERT_EQ(invoke(arguments).status, 0);
      const Pattern ours = by_warplife(folder / name, 33);
      const Pattern theirs = by_golly(folder / name, 40);
      EXPECT_EQ(ours.cells, theirs.cells);
    }
  }
}

}  // namespace
}  // namespace warplife
