// Whatever is claimed of a random pattern must hold: under the naive oracle where that can reach,
// and far beyond on hashlife.
#include <gtest/gtest.h>

#include <random>

#include "core/life/world.hpp"
#include "core/objects/ash.hpp"
#include "cpu/engines.hpp"
#include "tests/objects/patterns.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::objects {
namespace {

Cells far_future(const Pattern& pattern, const Int& generations) {
  static const EngineTable engines = cpu::engines();
  World world(engines, {"hashlife", {.threads = 1}}, pattern);
  world.advance(generations);
  return world.pattern().cells;
}

// Every cell is in the box of some object, and every box has cells.
void expect_sightings_cover(const Identity& identity, Cells cells, int64_t generation) {
  const Cells all = cells;
  for (const auto& [object, count, sightings] : identity.objects) {
    ASSERT_EQ(std::ssize(sightings), count);
    for (const auto& [box, shift] : sightings) {
      const Point travel =
          Velocity{shift, object.velocity.period}.travel(generation - to_int64(identity.seen_at));
      const Box place = Box(box.moved(travel)).moved(identity.origin);
      EXPECT_GT(all.crop(place).population(), 0);
      cells = cells.blended(Cells::alive(place), Blend::erase);
    }
  }
  EXPECT_EQ(cells.population(), 0);
}

// `at` gives the cells of any generation.
template <typename At>
void expect_first_cycle(const Identity& identity, At at, bool flashing) {
  const int64_t start = to_int64(*identity.settled_at);
  const int64_t period = to_int64(*identity.period);
  const auto first = at(start);
  EXPECT_TRUE(first == at(start + period));
  EXPECT_TRUE(start == 0 || at(start - 1) != at(start - 1 + period));
  for (int64_t shorter = 1; shorter < period; ++shorter) {
    if (period % shorter != 0 || (flashing && shorter % 2 == 1)) continue;
    EXPECT_TRUE(first != at(start + shorter)) << shorter;
  }
}

TEST(Claims, AboutSoupsOnThePlaneHold) {
  std::map<Kind, int> kinds;
  for (const char* text : {"B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B368/S245", "B026/S1",
                           "12/34/3", "R2,C0,M1,S6..9,B7..8,NM"}) {
    const Rule rule = parse_rule(text);
    for (uint64_t seed = 0; seed < 12; ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", text, seed));
      const Pattern soup{.cells = Cells(soup_bitmap({7, 6}, {0.5, seed})), .rule = rule};
      const Identity identity = identify(soup, {.budget = {.generations = 200, .population = 400}});
      ++kinds[identity.kind];
      if (!identity.has_census()) continue;
      const auto at = [&](int64_t generation) { return advanced(soup, generation).cells; };
      const int64_t start = to_int64(*identity.settled_at);
      expect_sightings_cover(identity, at(start), start);
      expect_sightings_cover(identity, at(start + 37), start + 37);
      const auto moves = [](const Tally& tally) { return tally.object.kind == Kind::spaceship; };
      if (std::ranges::none_of(identity.objects, moves)) {
        expect_first_cycle(identity, at, rule.background() == Background::flashing);
      }
    }
  }
  EXPECT_GT(kinds[Kind::settles], 50);
}

TEST(Claims, AboutSoupsOnGridsHold) {
  int proven = 0;
  for (const char* text :
       {"B3/S23:T12,9", "B3/S23:P11,12", "B36/S23:K10*,9", "B3/S23:S9", "B3/S23:C9,10",
        "B3/S23:T10+3,8", "B026/S1:T5,4", "345/2/4:P7,7", "R2,C0,M1,S6..9,B7..8,NM:T12,12"}) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", text, seed));
      Pattern soup = under(text, {});
      const BoardSpec spec = soup.spec();
      const Bitmap cells = soup_for(spec.rule, spec.size, seed);
      soup.cells = Cells(cells, centred(spec.size).corner());
      const Identity identity = identify(soup, {.budget = {.generations = 1000}});
      if (!identity.has_census()) continue;
      ++proven;
      const auto at = [&](int64_t generation) {
        return oracle(cells, spec.edges, spec.rule, generation);
      };
      expect_first_cycle(identity, at, spec.rule.background() == Background::flashing);
    }
  }
  EXPECT_GT(proven, 45);
}

Cells scattered(std::mt19937& random, const std::vector<Cells>& things, int count, int side) {
  Cells cells;
  for (int index = 0; index < count; ++index) {
    Cells thing = things[random() % things.size()];
    for (auto turns = random() % 4; turns > 0; --turns) thing = thing.turned(Turn::clockwise);
    const auto x = static_cast<int>(random() % side);
    cells = cells + thing.moved({x, static_cast<int>(random() % side)});
  }
  return cells;
}

TEST(Claims, ThatShipsNeverMeetHoldAndAreMadeWhenTheyCanBe) {
  const std::vector<Cells> things = {drawn(glider),
                                     drawn(glider),
                                     drawn(block),
                                     drawn("ooo"),
                                     classic("Lightweight spaceship").cells,
                                     classic("Loafer").cells};
  std::mt19937 random(1);
  int proven = 0;
  int refused = 0;
  for (int round = 0; round < 80; ++round) {
    SCOPED_TRACE(round);
    const Pattern pattern = in_life(scattered(random, things, 4, 70));
    const std::optional<Ash> ash = prove_settled(pattern, 7);
    ++(ash ? proven : refused);
    if (!ash) continue;
    EXPECT_TRUE(is_just(*ash, {.cells = far_future(pattern, 4096), .generation = 4096}));
  }
  EXPECT_GT(proven, 25);
  EXPECT_GT(refused, 15);
}

TEST(Claims, OfSteadyGrowthHold) {
  const std::vector<Cells> things = {classic("Gosper glider gun").cells,
                                     classic("Space rake").cells,
                                     classic("Backrake").cells,
                                     classic("Blinker puffer").cells,
                                     drawn(glider),
                                     drawn(block)};
  std::mt19937 random(2);
  int proven = 0;
  for (int round = 0; round < 30; ++round) {
    SCOPED_TRACE(round);
    const Pattern pattern = in_life(scattered(random, things, 3, 300));
    const Identity identity =
        identify(pattern, {.budget = {.generations = 1500, .work = 1'000'000}});
    if (identity.kind != Kind::gun && identity.kind != Kind::puffer) continue;
    ++proven;
    const auto population = [&](int laps) -> Int {
      return far_future(pattern, identity.generations + laps * lcm(*identity.period, Int(840)))
          .population();
    };
    const Int first = population(0);
    const Int growth = population(1) - first;
    EXPECT_GT(growth, 0);
    EXPECT_EQ(population(32), first + 32 * growth);
  }
  EXPECT_GT(proven, 8);
}

}  // namespace
}  // namespace warplife::objects
