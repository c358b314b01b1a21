// `run --until-settled`.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/commands/invoke.hpp"

namespace warplife {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr std::string_view r_pentomino = "b2o$2o$bo!";
constexpr std::string_view diehard = "6bo$2o$bo3b3o!";
constexpr std::string_view gosper_gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
    "12b2o!";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// The generation, settled_at and period.
std::string settling(std::string_view pattern, const std::string& limit, const Words& more = {}) {
  const Finished run = invoke(
      Words{"run", "-", "--until-settled", "--json", "--generations", limit} + more, pattern);
  if (run.status != 0) return run.err;
  const json report = json::parse(run.out);
  return json::array({report.at("generation"), report.at("settled_at"), report.at("period")})
      .dump();
}

TEST(UntilSettled, OnThePlaneShipsThatEscapeDoNotCount) {
  for (const char* limit : {"1103", "5000", "10^9", "2^1000"}) {
    EXPECT_EQ(settling(r_pentomino, limit), "[1103,1103,2]") << limit;
  }
  EXPECT_EQ(settling(r_pentomino, "10^9", {"--engine", "cpu-simd"}), "[1103,1103,2]");
  EXPECT_EQ(settling("bo$3bo$2o2b3o!", "10^6"), "[5206,5206,2]");
}

TEST(UntilSettled, AtTheLimitBothAreNullAndItSucceeds) {
  EXPECT_EQ(settling(r_pentomino, "1102"), "[1102,null,null]");
  EXPECT_EQ(settling(gosper_gun, "3000"), "[3000,null,null]");
  EXPECT_EQ(settling(diehard, "129", {"--size", "64"}), "[129,null,null]");
  EXPECT_EQ(settling(diehard, "130", {"--size", "64"}), "[130,130,1]");
  EXPECT_EQ(settling("3o!", "0", {"--size", "64"}), "[0,0,2]");
}

TEST(UntilSettled, CountsFromTheFilesOwnGeneration) {
  EXPECT_EQ(settling("#CXRLE Gen=70\nx = 2, y = 2\n2o$o!", "10^15", {"--size", "9"}), "[71,71,1]");
}

TEST(UntilSettled, FindsAGlidersWayRoundATorus) {
  for (const char* engine : {"auto", "cpu-simd", "hashlife"}) {
    EXPECT_EQ(settling("bo$2bo$3o!", "10^15", {"--size", "256x64", "--engine", engine}),
              "[0,0,1024]");
  }
}

TEST(UntilSettled, FindsALongPeriodOnThePlaneUnderAnyRule) {
  const std::string bosco =
      contents_of(WARPLIFE_SOURCE_DIR "/assets/patterns/larger-than-life/bosco.rle");
  EXPECT_EQ(settling(bosco, "10^12"), "[0,0,166]");
}

TEST(UntilSettled, ClaimsNothingOfABoardWhoseEndItHasNotFound) {
  EXPECT_THAT(invoke({"run", "-", "--until-settled", "--generations", "100"}, "b2o$2o$bo!").out,
              HasSubstr("settled     not proven\n"));
}

TEST(UntilSettled, SavesAndReportsThatVeryGeneration) {
  const Words soup = {"run", "--size", "96", "--seed", "5", "--generations"};
  const Words limited = soup + Words{"10^12", "--until-settled"};
  const json report = json::parse(invoke(limited + Words{"--json"}).out);
  const auto since = report.at("settled_at").get<int64_t>();
  const auto period = report.at("period").get<int64_t>();
  const auto at = [&](int64_t generation) {
    return invoke(soup + Words{std::to_string(generation), "--output", "-"}).out;
  };
  const auto cells = [](const std::string& rle) { return rle.substr(rle.find("\nx =")); };
  EXPECT_EQ(invoke(limited + Words{"--output", "-"}).out, at(since));
  EXPECT_EQ(cells(at(since)), cells(at(since + period)));
  EXPECT_NE(cells(at(since - 1)), cells(at(since - 1 + period)));
  EXPECT_THAT(invoke(limited).out, HasSubstr("settled     period " + std::to_string(period)));
}

}  // namespace
}  // namespace warplife
