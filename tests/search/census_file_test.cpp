#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/search/census_json.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife::search {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Version 1 of the format. The prefix ends in a digit, like the numbers after it.
const std::string saved =
    R"({"format":"warplife search","version":1,"prefix":"a\"{}1","rule":"B36/S23",)"
    R"("symmetry":"D2_+1","soups":50,"soups_per_second":2.5,)"
    R"("growing":{"count":1,"seeds":["a\"{}17"]},"unsettled":{"count":0,"seeds":[]},)"
    R"("longest_lived":[{"seed":"a\"{}112","lifespan":900}],"objects":[)"
    R"({"apgcode":"xs4_33","name":"Block","count":70,"seeds":["a\"{}10","a\"{}12"]}]})"
    "\n";

Census sample() {
  return {.recipe = {"a\"{}1", parse_rule("B36/S23"), Symmetry::d2_plus1},
          .soups = 50,
          .objects = {{"xs4_33", {70, {0, 2}}}},
          .growing = {1, {7}},
          .longest_lived = {{12, 900}}};
}

std::string with(std::string_view part, std::string_view replacement) {
  return std::string(saved).replace(saved.find(part), part.size(), replacement);
}

TEST(CensusFile, HoldsTheWholeCensus) {
  const ScratchFolder folder;
  save_census(folder / "a.json", sample(), 2.5);
  EXPECT_EQ(contents_of(folder / "a.json"), saved);
  EXPECT_TRUE(load_census(folder / "a.json") == sample());
  const std::string from_an_editor = "\xEF\xBB\xBF" + with(",", ",\r\n  ");
  EXPECT_TRUE(load_census(folder.write("b.json", from_an_editor)) == sample());
}

TEST(CensusFile, AMissingOrEmptyOneIsANewSearch) {
  const ScratchFolder folder;
  EXPECT_FALSE(load_census(folder / "none.json"));
  EXPECT_FALSE(load_census(folder.write("empty.json", "")));
}

TEST(CensusFile, AnythingElseIsRefusedWithTheCause) {
  const ScratchFolder folder;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"x = 3, y = 1\n3o!", "not JSON"},
           {saved.substr(0, 200), "not JSON"},
           {"[1]", "not written by warplife search"},
           {with("\"version\":1", "\"version\":2"), "newer"},
           {with("\"soups\":50", "\"soups\":-50"), "not a count"},
           {with("\"count\":70", "\"count\":7.5"), "not a count"},
           {with("\"growing\"", "\"grown\""), "growing"},
           {with("{}17", "{}150"), "not one of its seeds"},
           {with("{}17", "{}27"), "not one of its seeds"},
           {with("D2_+1", "D3"), "no symmetry"}}) {
    const std::filesystem::path file = folder.write("bad.json", text);
    EXPECT_THAT([&] { load_census(file); }, ThrowsMessage<Error>(HasSubstr(cause))) << text;
  }
}

}  // namespace
}  // namespace warplife::search
