// The soup search on each processor.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "core/life/rules/text.hpp"
#include "core/search/counter.hpp"
#include "core/search/search.hpp"
#include "cpu/search/settler.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife::search {
namespace {

using Counts = std::map<std::string, uint64_t>;

// The shim takes hundreds of times as long over a soup as the CPU's own code.
uint64_t gpu_soups(uint64_t wanted) { return on_the_shim() ? 3 : wanted; }

void expect_reference(const std::vector<SettlerFactory>& settlers, uint64_t soups) {
  Glossary glossary;
  Counter counter({"warplife_"}, settlers, glossary);
  std::ifstream file(WARPLIFE_SOURCE_DIR "/tests/conformance/census.txt");
  uint64_t soup = 0;
  for (std::string line; soup < soups && std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    Counts expected;
    std::istringstream words(line);
    for (std::string apgcode; std::getline(words >> std::ws, apgcode, ':');) {
      words >> expected[apgcode];
    }
    Counts found;
    const Census census = counter.count({soup, 1}, INT64_MAX, {});
    for (const auto& [apgcode, sightings] : census.objects) found[apgcode] = sightings.count;
    EXPECT_EQ(found, expected) << "soup " << soup;
    ++soup;
  }
  EXPECT_EQ(soup, soups);
}

// But for soups that only the GPU gives up, on its smaller plane.
void expect_same_harvest(const Recipe& recipe, SoupRange soups) {
  const Harvest on_gpu = gpu::settlers(recipe)()->settle(soups);
  ASSERT_EQ(on_gpu.settled_by.size(), soups.count);
  const auto on_cpu = cpu::settlers(recipe)();
  std::map<Cluster, Sightings> clusters;
  uint64_t left_out = 0;
  for (uint64_t i = 0; i < soups.count; ++i) {
    const Harvest one = on_cpu->settle({soups.first + i, 1});
    if (on_gpu.settled_by[i] == given_up && one.settled_by[0] != given_up) {
      ++left_out;
      continue;
    }
    EXPECT_EQ(on_gpu.settled_by[i], one.settled_by[0]) << recipe.seed(soups.first + i);
    for (const auto& [cluster, sightings] : one.clusters) clusters[cluster].add(sightings);
  }
  EXPECT_FALSE(clusters.empty()) << recipe.seed(soups.first);
  EXPECT_TRUE(on_gpu.clusters == clusters) << recipe.seed(soups.first);
  EXPECT_LE(left_out, soups.count / 50);
}

TEST(CpuSearch, FindsApgsearchsObjectsSoupForSoup) {
  expect_reference({cpu::settlers({"warplife_"})}, 2000);
}

using GpuSearch = NeedsGpu;

TEST_F(GpuSearch, FindsApgsearchsObjectsSoupForSoup) {
  expect_reference({gpu::settlers({"warplife_"})}, std::max<uint64_t>(gpu_soups(2000), 40));
}

TEST_F(GpuSearch, AgreesWithTheCpuUnderEverySymmetry) {
  for (const std::string_view name : symmetry_names) {
    expect_same_harvest({.prefix = "s", .symmetry = parse_symmetry(name)}, {0, gpu_soups(1000)});
  }
}

// A message of 56 bytes is the first whose padding takes a block of its own.
TEST_F(GpuSearch, HashesSeedsOfAnyLength) {
  for (const size_t length : {0, 53, 61, 117}) {
    expect_same_harvest({std::string(length, 'x'), {}, Symmetry::d8_1}, {98, 4});
  }
  expect_same_harvest({"far", {}, Symmetry::d8_1}, {999'999'999'999'998, 4});
}

TEST_F(GpuSearch, AgreesWithTheCpuUnderOtherRules) {
  if (const auto reason = gpu::search_unavailable(parse_rule("B36/S23"))) GTEST_SKIP() << *reason;
  for (const char* rule : {"B36/S125", "B3/S2-i34q", "B2/S34H"}) {
    expect_same_harvest({"r", parse_rule(rule)}, {0, 1000});
  }
  // Nothing changes, so each soup is a large cluster, and there are too many for one launch.
  expect_same_harvest({"r", parse_rule("B/S012345678")}, {0, 10'000});
}

TEST_F(GpuSearch, GivesTheCpusCensus) {
  const Recipe recipe{"whole_", {}, Symmetry::d2_plus1};
  const uint64_t soups = std::max<uint64_t>(gpu_soups(30'000), 20);
  Census on_cpu{recipe};
  extend(on_cpu, soups, {{cpu::settlers(recipe)}, 3}, {}, [] {});
  Census on_gpu{recipe};
  extend(on_gpu, soups, {{gpu::settlers(recipe), cpu::settlers(recipe)}, 4}, {}, [] {});
  EXPECT_EQ(on_gpu.soups, soups);
  EXPECT_TRUE(on_gpu == on_cpu);
}

}  // namespace
}  // namespace warplife::search
