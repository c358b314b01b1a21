#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/commands/invoke.hpp"

namespace warplife {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view r_pentomino = "b2o$2o$bo!";

json identified(std::vector<std::string> arguments, std::string_view input = "") {
  arguments.insert(arguments.begin(), {"identify", "--json"});
  const Finished finished = invoke(arguments, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return json::parse(finished.out);
}

TEST(IdentifyCommand, GivesEveryFieldOfASpaceship) {
  json result = identified({"-"}, "3o$o$bo!");
  result.erase("generations");
  EXPECT_EQ(result, json::parse(R"({"kind": "spaceship", "period": 4, "dx": -1, "dy": -1,
      "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "Glider", "settled_at": 0,
      "min_population": 5, "max_population": 5, "heat": 4.0, "output": null, "becomes": null,
      "objects": [{"apgcode": "xq4_153", "name": "Glider", "count": 1, "kind": "spaceship",
                   "period": 4, "speed": "c/4 diagonal"}]})"));
}

TEST(IdentifyCommand, GivesALifespanAndItsAsh) {
  const json result = identified({"-"}, r_pentomino);
  EXPECT_EQ(result["kind"], "settles");
  EXPECT_EQ(result["settled_at"], 1103);
  EXPECT_EQ(result["apgcode"], nullptr);
  EXPECT_EQ(result["dx"], nullptr);
  EXPECT_EQ(result["objects"].size(), 7);
  EXPECT_EQ(result["objects"][0]["count"], 8);

  const std::string text = invoke({"identify", "-"}, r_pentomino).out;
  EXPECT_THAT(text, testing::StartsWith("Settles at generation 1,103\nname        R-pentomino\n"));
  EXPECT_THAT(text, HasSubstr("  6  Glider   xq4_153\n"));
}

TEST(IdentifyCommand, TakesARuleAndAGrid) {
  EXPECT_EQ(identified({"-", "--rule", "B3/S2-i34q"}, "3o$bo!")["speed"], "c/5 orthogonal");
  EXPECT_EQ(identified({"xq4_153", "--rule", "B3/S23:T10,10"})["period"], 40);
  EXPECT_EQ(identified({"xq4_153", "--size", "10x15"})["period"], 120);
  const Finished cramped = invoke({"identify", "xq4_153", "--size", "2"});
  EXPECT_EQ(cramped.status, 1);
  EXPECT_THAT(cramped.err, HasSubstr("2x2"));
}

TEST(IdentifyCommand, HasNullsForWhatDoesNotApply) {
  const json gun = identified({WARPLIFE_SOURCE_DIR "/assets/patterns/guns/bi-gun.rle"});
  EXPECT_EQ(gun["kind"], "gun");
  EXPECT_EQ(gun["objects"], nullptr);
  EXPECT_EQ(gun["settled_at"], nullptr);
  EXPECT_EQ(gun["output"][0]["count"], 2);

  const json empty = identified({"-"}, "x = 0, y = 0\n!");
  EXPECT_EQ(empty["kind"], "empty");
  EXPECT_EQ(empty["objects"], json::array());
}

TEST(IdentifyCommand, UnknownIsAnAnswerAndMoreEffortLooksFurther) {
  // The glider reaches the block after just over a million generations.
  constexpr std::string_view slow = "bo$2bo$3o251000$251000b2o$251000b2o!";
  const json result = identified({"-"}, slow);
  EXPECT_EQ(result["kind"], "unknown");
  EXPECT_EQ(result["period"], nullptr);
  EXPECT_EQ(result["objects"], nullptr);
  EXPECT_THAT(invoke({"identify", "-"}, slow).out, HasSubstr("but never with growth such as"));
  EXPECT_GT(identified({"-", "--effort", "2"}, slow)["settled_at"], 1'000'000);
}

TEST(IdentifyCommand, SaysWhatAPatternOnlyBecomes) {
  const std::string text = invoke({"identify", "soup:t5y5s2eb_23006"}).out;
  EXPECT_THAT(text, HasSubstr("\nbecomes     Block-laying switch engine\n"));
  EXPECT_THAT(text, testing::Not(HasSubstr("\nname")));
}

TEST(IdentifyCommand, GivesLongPeriodsWithSeparators) {
  EXPECT_THAT(invoke({"identify", "xq4_153", "--size", "300"}).out,
              testing::StartsWith("Oscillator, period 1,200\n"));
  EXPECT_THAT(invoke({"identify", "-", "--size", "300"}, "bo$2bo$3o9$50bo!").out,
              HasSubstr("\nperiod      1,200\n"));
}

TEST(IdentifyCommand, RefusesWrongUsage) {
  EXPECT_EQ(invoke({"identify"}).status, 2);
  EXPECT_EQ(invoke({"identify", "xq4_153", "--effort", "0"}).status, 2);
  EXPECT_EQ(invoke({"identify", "xq4_153", "--rule", "B9/S"}).status, 2);
  EXPECT_EQ(invoke({"identify", "absent.rle"}).status, 1);
}

}  // namespace
}  // namespace warplife
