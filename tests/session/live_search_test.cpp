// The search behind the Search panel, and what its gallery shows.
#include "app/panels/search/live_search.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "app/machine/searchers.hpp"
#include "app/panels/search/exhibits.hpp"
#include "core/base/clock.hpp"
#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/objects/identify.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::panels {
namespace {

using State = LiveSearch::State;
using testing::HasSubstr;

search::Crew on_the_cpu(const search::Recipe& recipe) {
  return search_crew(recipe, SearchDevice::cpu, 1, 0);
}

search::Census census_of(const search::Recipe& recipe, uint64_t soups) {
  search::Census census{.recipe = recipe};
  search::extend(census, soups, on_the_cpu(recipe), {}, [] {});
  return census;
}

class Searching : public testing::Test {
 protected:
  void wait_until(const std::function<bool()>& condition) {
    const Instant deadline = clock_now() + Seconds(120);
    for (live.collect(); !condition(); live.collect()) {
      ASSERT_LT(clock_now(), deadline);
      std::this_thread::sleep_for(Seconds(0.002));
    }
  }

  void wait_for(State state) {
    wait_until([&] { return live.state() == state; });
  }

  void pause_after(uint64_t soups) {
    wait_until([&] { return census().soups > soups; });
    live.pause();
    wait_for(State::paused);
  }

  const search::Census& census() const { return live.findings()->census; }

  const search::Recipe recipe{.prefix = "test_"};
  LiveSearch live{[] {}};
};

TEST_F(Searching, PausesAndResumesToTheCommandsResults) {
  live.start(recipe, on_the_cpu);
  pause_after(0);
  live.resume(on_the_cpu);
  pause_after(census().soups);
  EXPECT_TRUE(census() == census_of(recipe, census().soups));
  EXPECT_TRUE(std::ranges::is_sorted(live.findings()->rarest_first, {},
                                     [](const auto& find) { return find.sightings.count; }));
}

TEST_F(Searching, AResetDropsEvenTheResultsThatAreOnTheirWay) {
  live.start(recipe, on_the_cpu);
  wait_until([&] { return census().soups > 0; });
  live.reset();
  wait_for(State::idle);
  EXPECT_EQ(live.findings(), nullptr);
}

TEST_F(Searching, AFaultKeepsTheResultsForAnotherProcessor) {
  class Failing : public search::Settler {
   public:
    explicit Failing(std::unique_ptr<Settler> real) : real_(std::move(real)) {}
    search::Harvest settle(search::SoupRange soups) override {
      if (soups.first >= 20) throw DeviceLost("the card fell off the bus");
      return real_->settle(soups);
    }

   private:
    std::unique_ptr<Settler> real_;
  };
  live.start(recipe, [](const search::Recipe& wanted) {
    const search::SettlerFactory real = on_the_cpu(wanted).settlers.front();
    return search::Crew{{[real] { return std::make_unique<Failing>(real()); }}};
  });
  wait_for(State::paused);
  EXPECT_THAT(live.failure().value(), HasSubstr("fell off"));
  EXPECT_GE(census().soups, 20);

  live.resume(on_the_cpu);
  pause_after(census().soups);
  EXPECT_EQ(live.failure(), std::nullopt);
  EXPECT_TRUE(census() == census_of(recipe, census().soups));
}

TEST(Exhibits, OpenAsWhatTheirCardsSay) {
  const search::Recipe recipe{"test_", parse_rule("B36/S23"), Symmetry::c2_4};
  const search::Census census = census_of(recipe, 30);
  const Findings findings{census, search::commonest_first(census)};
  ASSERT_GT(exhibits_in(findings, Wing::objects), 5);
  for (size_t index = 0; index < exhibits_in(findings, Wing::objects); ++index) {
    const Exhibit exhibit = exhibit_at(findings, Wing::objects, index);
    EXPECT_EQ(objects::identify(pattern_of(exhibit, recipe)).apgcode, exhibit.apgcode);
    const objects::Identity soup = objects::identify(soup_pattern(recipe, exhibit.soups.front()));
    EXPECT_TRUE(std::ranges::any_of(soup.objects, [&](const objects::Tally& tally) {
      return tally.object.apgcode == exhibit.apgcode;
    }));
  }
  const Exhibit longest = exhibit_at(findings, Wing::long_lived, 0);
  EXPECT_EQ(objects::identify(pattern_of(longest, recipe)).settled_at,
            Int(census.longest_lived[0].lifespan));
}

TEST(Exhibits, AnObjectTooLargeForItsCodeOpensAsItsSoup) {
  const search::Recipe recipe{.prefix = "test_"};
  const Findings findings{.census = {.recipe = recipe},
                          .rarest_first = {{"ov_p1200", "", {1, {7}}}}};
  const Exhibit exhibit = exhibit_at(findings, Wing::objects, 0);
  EXPECT_EQ(exhibit.about, "Oscillator of period 1,200, found once.");
  EXPECT_EQ(pattern_of(exhibit, recipe).cells, soup_pattern(recipe, 7).cells);
}

}  // namespace
}  // namespace warplife::panels
