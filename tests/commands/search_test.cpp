#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/commands/invoke.hpp"

namespace warplife {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Words search(const std::string& soups, const Words& more = {}) {
  Words words = {"search", "--prefix", "warplife_", "--soups", soups, "--threads", "2"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

json timeless(const std::string& text) {
  json results = json::parse(text);
  results.erase("soups_per_second");
  return results;
}

TEST(SearchCommand, PrintsEachObjectWithItsCountAndSeeds) {
  const json results = json::parse(invoke(search("3", {"--json"})).out);
  EXPECT_EQ(results["soups"], 3);
  EXPECT_GT(results["soups_per_second"], 0);
  EXPECT_EQ(results["objects"].size(), 6);
  EXPECT_EQ(results["objects"][0], json({{"apgcode", "xs6_696"},
                                         {"name", "Beehive"},
                                         {"count", 12},
                                         {"seeds", {"warplife_0", "warplife_1", "warplife_2"}}}));
  EXPECT_THAT(invoke(search("3")).out, HasSubstr("\n   12  warplife_0  xs6_696 (Beehive)\n"));
}

TEST(SearchCommand, TheSameCommandResumesAfterASignal) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const ScratchFolder folder;
    const Words options = {"--device", "cpu",      "--rule",         "B/S",
                           "--json",   "--output", folder / "a.json"};
    Words words = search("10^12", options);
    words.insert(words.begin(), {"env", "--default-signal", WARPLIFE_PROGRAM});
    Process process(words);
    while (process.running() && !exists(folder / "a.json")) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    kill(process.id(), signal);
    const Finished stopped = process.wait();
    const uint64_t soups = json::parse(contents_of(folder / "a.json"))["soups"];
    EXPECT_GT(soups, 0);
    if (signal == SIGINT) {
      EXPECT_EQ(stopped.status, 1);
      EXPECT_THAT(stopped.err, HasSubstr("interrupted"));
      EXPECT_EQ(json::parse(stopped.out)["soups"], soups);
    }
    EXPECT_EQ(invoke(search(std::to_string(soups + 5), options)).status, 0);
    EXPECT_EQ(json::parse(contents_of(folder / "a.json"))["soups"], soups + 5);
  }
}

TEST(SearchCommand, AResumedSearchEndsAsAWholeOneDoes) {
  const ScratchFolder folder;
  const Words options = {"--json", "--output", folder / "a.json"};
  invoke(search("7", options));
  const json whole = timeless(invoke(search("20", {"--json"})).out);
  EXPECT_EQ(timeless(invoke(search("20", options)).out), whole);
  const Finished fewer = invoke(search("5", options));
  EXPECT_THAT(fewer.err, HasSubstr("already holds 20 soups"));
  EXPECT_EQ(timeless(contents_of(folder / "a.json")), whole);
}

// A search that began again would end with the right counts too, so one is falsified.
TEST(SearchCommand, AResumedSearchAddsToTheFilesCounts) {
  const ScratchFolder folder;
  json saved = json::parse(invoke(search("3", {"--json"})).out);
  saved["objects"][0]["count"] = saved["objects"][0]["count"].get<int>() + 1000;
  const auto total = [](const Words& options) {
    const json results = json::parse(invoke(search("5", options)).out);
    int sum = 0;
    for (const json& object : results.at("objects")) sum += object["count"].get<int>();
    return sum;
  };
  EXPECT_EQ(total({"--json", "--output", folder.write("a.json", saved.dump())}),
            total({"--json"}) + 1000);
}

TEST(SearchCommand, ASeedOpensItsSoup) {
  const Words options = {"--symmetry", "C4_4", "--rule", "B36/S23", "--json"};
  const json results = json::parse(invoke(search("5", options)).out)["longest_lived"][0];
  const std::string soup = "soup:C4_4:" + results["seed"].get<std::string>();
  const Finished identified = invoke({"identify", soup, "--rule", "B36/S23", "--json"});
  EXPECT_EQ(json::parse(identified.out)["settled_at"], results["lifespan"]);
  EXPECT_THAT(invoke({"run", "soup:warplife_0", "--generations", "0", "--output", "-"}).out,
              HasSubstr("\nob2obob2o2b5o$3bobobob3o2b2o$"));
  for (const auto& [file, cause] : {std::pair{"soup:C5:a", "no symmetry"},
                                    {"soup:", "needs a seed"},
                                    {"yl144_1_16_afb5", "holds no cells"}}) {
    EXPECT_THAT(invoke({"run", file, "--generations", "0"}).err, HasSubstr(cause));
  }
}

TEST(SearchCommand, NeverReplacesAnotherFile) {
  const ScratchFolder folder;
  invoke(search("2", {"--symmetry", "d8_1", "--output", folder / "other.json"}));
  folder.write("glider.rle", "bo$2bo$3o!");
  for (const auto& [name, cause] : {std::pair{"other.json", "D8_1"}, {"glider.rle", "not JSON"}}) {
    const std::string before = contents_of(folder / name);
    const Finished refused = invoke(search("5", {"--output", folder / name}));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr(cause));
    EXPECT_EQ(contents_of(folder / name), before);
  }
}

TEST(SearchCommand, NamesWhatIsWrongWithItsOptions) {
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {search("-1"), "whole number"},
           {search("10^16"), "limit"},
           {search("1", {"--rule", "B03/S23"}), "B0"},
           {search("1", {"--rule", "B3/S23:T64,64"}), "infinite plane"},
           {search("1", {"--symmetry", "C3"}), "D8_4"},
           {search("1", {"--device", "tpu"}), "cpu or gpu"},
           {{"search", "--soups", "1", "--prefix", "a\xFF"}, "ASCII"},
           {{"search", "--soups", "1"}, "--prefix"}}) {
    const Finished refused = invoke(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace warplife
