#include "core/search/search.hpp"

#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/objects/identify.hpp"
#include "core/search/counter.hpp"
#include "cpu/search/settler.hpp"
#include "cpu/simd/targets.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::search {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Census census_of(const Recipe& recipe, uint64_t soups, int threads = 1) {
  Census census{recipe};
  extend(census, soups, {{cpu::settlers(recipe)}, threads}, {}, [] {});
  return census;
}

struct GivesUp final : Settler {
  Harvest settle(SoupRange soups) override { return {{}, std::vector(soups.count, given_up)}; }
};

Census count_with(const Recipe& recipe, const SettlerFactory& settler, SoupRange soups) {
  Glossary glossary;
  return Counter(recipe, {settler}, glossary).count(soups, INT64_MAX, {});
}

// Of the cells' places, counted from the corner of their bounds.
uint64_t sum_of_cubes(const Bitmap& soup) {
  const Bitmap cells = soup.crop(soup.live_cells().bounds);
  uint64_t sum = 0;
  for (int64_t y = 0; y < cells.size().height; ++y) {
    for (int64_t x = 0; x < cells.size().width; ++x) {
      const int64_t place = 32 * y + x;
      if (cells.get({x, y})) sum += place * place * place;
    }
  }
  return sum;
}

// The figures are of lifelib 2.5.6's soups, which it lays out mirrored left to right.
TEST(Soups, AreApgsearchsUnderEverySymmetry) {
  const std::array<uint64_t, symmetry_names.size()> sums = {
      4613820164,   72093478545,  75217046668,  80961459876,  137810338875, 161170474608,
      67244201570,  76675305736,  5040032184,   133500456045, 138868279995, 158181587784,
      137890932795, 161270253936, 140572587375, 166589518392};
  for (size_t index = 0; index < sums.size(); ++index) {
    EXPECT_EQ(sum_of_cubes(soup_cells({"warplife_", {}, static_cast<Symmetry>(index)}, 0)),
              sums[index])
        << symmetry_names[index];
  }
  EXPECT_EQ(sum_of_cubes(soup_cells({"l_", {}, Symmetry::c2_2}, 0)), 60885934044);
  // Its hash starts b5 9f.
  EXPECT_EQ(soup_cells({"warplife_"}, 0).crop({0, 0, 16, 1}), picture("o.oo.o.oo..ooooo"));
}

TEST(Recipes, TakeAnyTwoStateRuleWithoutB0) {
  EXPECT_EQ(searchable(parse_rule("LifeHistory")), Rule());
  EXPECT_EQ(searchable(parse_rule("B2/S34H")), parse_rule("B2/S34H"));
  for (const auto& [rule, cause] : {std::pair{"B03/S23", "has B0"},
                                    {"B0123478/S01234678", "has B0"},
                                    {"/2/3", "has 3 states"},
                                    {"WireWorld", "has 4 states"},
                                    {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"}}) {
    const Rule refused = parse_rule(rule);
    EXPECT_THAT([&] { searchable(refused); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

// The two ways share no code but the last split into objects.
TEST(Search, TheQuickWayAgreesWithIdentify) {
  const SettlerFactory slow = [] { return std::make_unique<GivesUp>(); };
  for (const Recipe& recipe : {Recipe{"a"},
                               {"b", {}, Symmetry::c4_1},
                               {"c", {}, Symmetry::d2_plus2},
                               {"d", parse_rule("B36/S125")},
                               {"e", parse_rule("B3/S2-i34q")},
                               {"f", parse_rule("B2/S34H")}}) {
    const Harvest harvest = cpu::settlers(recipe)()->settle({0, 60});
    EXPECT_LT(std::ranges::count(harvest.settled_by, given_up), 50) << recipe.prefix;
    EXPECT_TRUE(count_with(recipe, cpu::settlers(recipe), {0, 60}) ==
                count_with(recipe, slow, {0, 60}))
        << recipe.prefix;
  }
}

TEST(Search, EveryInstructionSetAgrees) {
  for (const Recipe& recipe : {Recipe{"a"}, {"b", parse_rule("B36/S125")}}) {
    const Harvest best = cpu::settlers(recipe)()->settle({0, 30});
    for (const std::string& target : cpu::simd::targets()) {
      cpu::simd::choose_target(target);
      const Harvest other = cpu::settlers(recipe)()->settle({0, 30});
      EXPECT_EQ(other.settled_by, best.settled_by) << target;
      EXPECT_TRUE(other.clusters == best.clusters) << target;
    }
    cpu::simd::choose_target(cpu::simd::targets().front());
  }
}

TEST(Search, IsTheSameOnAnyThreadsAndAcrossAStop) {
  const Recipe recipe{"t"};
  const Census whole = census_of(recipe, 400);
  EXPECT_EQ(whole.soups, 400);
  EXPECT_TRUE(census_of(recipe, 400, 5) == whole);

  Census census{recipe};
  const std::stop_source stop;
  extend(census, 1'000'000'000, {{cpu::settlers(recipe)}, 2}, stop.get_token(), [&] {
    if (census.soups > 0) stop.request_stop();
  });
  const uint64_t soups = census.soups + 100;
  extend(census, soups, {{cpu::settlers(recipe)}, 3}, {}, [] {});
  EXPECT_TRUE(census == census_of(recipe, soups));
}

TEST(Search, KeepsTheFirstSeedsAndTheLongestLives) {
  const Recipe recipe{"warplife_"};
  const Census census = census_of(recipe, 60, 2);
  EXPECT_THAT(census.objects.at("xp2_7").soups, ElementsAre(3, 4, 5));
  EXPECT_EQ(census.objects.at("xs6_25a4").soups.front(), 1);

  std::vector<LongLife> lives;
  for (uint64_t soup = 0; soup < census.soups; ++soup) {
    const objects::Identity identity = objects::identify({Cells(soup_cells(recipe, soup))});
    lives.push_back({soup, to_int64(identity.settled_at.value())});
  }
  std::ranges::stable_sort(lives, std::greater(), &LongLife::lifespan);
  lives.resize(Census::long_lives_kept);
  EXPECT_TRUE(census.longest_lived == lives);
}

TEST(Search, CountsSoupsThatTheQuickWayGivesUp) {
  const Recipe recipe{"warplife_"};
  const Census switch_engine = count_with(recipe, cpu::settlers(recipe), {80066, 1});
  EXPECT_THAT(switch_engine.growing.soups, ElementsAre(80066));
  EXPECT_TRUE(switch_engine.objects.empty());
  const Census period_15 = count_with(recipe, cpu::settlers(recipe), {65911, 1});
  EXPECT_EQ(period_15.objects.at("xp15_4r4z4r4").count, 1);
}

TEST(Search, ReportsARuleThatExplodes) {
  EXPECT_THAT([] { census_of({"x", parse_rule("B2/S")}, 1'000'000, 2); },
              ThrowsMessage<Error>(HasSubstr("B2/S explodes: at least 16 of its first 64 soups")));
}

TEST(Search, AFailureLeavesAWholeCensus) {
  struct Failing final : Settler {
    std::unique_ptr<Settler> real = cpu::settlers({"f"})();

    Harvest settle(SoupRange soups) override {
      if (soups.first > 50) throw DeviceLost("gone");
      return real->settle(soups);
    }
  };
  Census census{{"f"}};
  EXPECT_THROW(extend(census, 10'000, {{[] { return std::make_unique<Failing>(); }}}, {}, [] {}),
               DeviceLost);
  EXPECT_GT(census.soups, 50);
  EXPECT_TRUE(census == census_of({"f"}, census.soups));
}

}  // namespace
}  // namespace warplife::search
