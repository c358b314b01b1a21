// What only hashlife does: far futures, tiny budgets, and threads that share one recursion.
#include <gtest/gtest.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"
#include "core/life/states.hpp"
#include "core/life/world.hpp"
#include "cpu/engines.hpp"
#include "cpu/hashlife/strides.hpp"
#include "cpu/simd/targets.hpp"
#include "tests/support/delayed_stop.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

constexpr uint64_t mebibyte = 1 << 20;
const EngineTable table = cpu::engines();
const Cells glider(picture(".o./..o/ooo"));
const Cells gosper_gun(picture(
    "........................o/......................o.o/............oo......oo............oo/"
    "...........o...o....oo............oo/oo........o.....o...oo/oo........o...o.oo....o.o/"
    "..........o.....o.......o/...........o...o/............oo"));

World hashed(const Start& start, EngineOptions options = {}) {
  return {table, {"hashlife", options}, start};
}

Cells dense_future(const Start& start, const Int& generations, const char* engine = "cpu-simd") {
  World world(table, {engine, {.threads = 1}}, start);
  world.advance(generations);
  return world.pattern().cells;
}

TEST(HashLife, EveryTargetRunsEveryKindOfRule) {
  for (const char* rule : {"B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "B1e2a/S0"}) {
    const SoupBoard soup{{{90, 70}, Edges::open, parse_rule(rule)}, {0.4}};
    const Cells expected = dense_future(soup, 127);
    for (const std::string& target : cpu::simd::targets()) {
      cpu::simd::choose_target(target);
      World world = hashed(soup);
      world.advance(127);
      EXPECT_EQ(world.pattern().cells, expected) << rule << " on " << target;
    }
    cpu::simd::choose_target(cpu::simd::targets().front());
  }
}

NodeCounts counts_of(const World& world) { return std::get<NodeCounts>(world.universe().counts()); }

TEST(HashLife, CountsWhatItRemembersAndWhatItWorksOut) {
  const Pattern blinker{.cells = Cells(picture("ooo"))};
  World world = hashed(blinker, {.threads = 1});
  const NodeCounts cold = counts_of(world);
  EXPECT_EQ(cold.hits + cold.misses + cold.collections, 0);
  EXPECT_GT(cold.nodes, 0);
  EXPECT_LT(cold.nodes, 50) << "ids that are only set aside are no nodes";

  world.advance(2);
  const NodeCounts first = counts_of(world);
  EXPECT_GT(first.misses, 0);
  EXPECT_GT(first.bytes, 0);
  for (int step = 0; step < 4; ++step) world.advance(1);
  const NodeCounts warm = counts_of(world);
  for (int step = 0; step < 10; ++step) world.advance(1);
  EXPECT_EQ(counts_of(world).misses, warm.misses);
  EXPECT_EQ(counts_of(world).hits, warm.hits + 10);
  EXPECT_EQ(counts_of(world).nodes, warm.nodes);
}

TEST(HashLife, CountsItsOwnCollections) {
  const SoupBoard soup{{{256, 256}}, {0.4}};
  World tight = hashed(soup, {.threads = 2, .memory = mebibyte});
  const World idle = hashed(soup);
  tight.advance(2000);
  EXPECT_GT(counts_of(tight).collections, 0);
  EXPECT_LE(counts_of(tight).bytes, mebibyte);
  EXPECT_LT(counts_of(tight).nodes, mebibyte / 16);
  EXPECT_EQ(counts_of(idle).collections, 0);
}

TEST(HashLife, AGliderCrossesThePlaneAndStopsAtTheLastGeneration) {
  World world = hashed(Pattern{.cells = glider});
  const Int odd = 4 * Int("98765432109876543210987654321098765432109");
  world.advance(odd);
  EXPECT_EQ(world.pattern().cells, glider.moved({odd / 4, odd / 4}));

  EXPECT_THROW(world.advance(power_of_two(limit_exponent)), LimitReached);
  EXPECT_EQ(world.generation(), power_of_two(limit_exponent));
  const Int distance = power_of_two(limit_exponent - 2);
  EXPECT_EQ(world.pattern().cells, glider.moved({distance, distance}));
}

TEST(HashLife, AGunHasFiredAGliderEveryThirtyGenerations) {
  World world = hashed(Pattern{.cells = gosper_gun});
  const Int gliders = power_of_two(100);
  world.advance(30 * gliders);
  EXPECT_EQ(world.extent().population, 36 + 5 * gliders);
  EXPECT_EQ(world.read(gosper_gun.frame()), gosper_gun);
}

TEST(HashLife, AGliderCirclesATorus) {
  for (const Size size : {Size{8, 8}, {16, 256}, {max_side, 64}}) {
    World world = hashed(Pattern{.cells = glider, .grid = Grid{size}});
    world.advance(power_of_two(90) + 4);
    EXPECT_EQ(world.pattern().cells, glider.moved({1, 1})) << size.width;
  }
}

TEST(HashLife, IsExactOnAnyThreadsAndBudget) {
  for (const Edges edges : {Edges::open, Edges::torus}) {
    const SoupBoard soup{{{256, 256}, edges}, {0.37, 4}};
    const Cells expected = dense_future(soup, 1500);
    for (const EngineOptions& options : {EngineOptions{.threads = 1, .memory = mebibyte},
                                         {.threads = 4, .memory = 2 * mebibyte},
                                         {.threads = 3, .memory = 64 * mebibyte}}) {
      World world = hashed(soup, options);
      world.advance(1500);
      EXPECT_EQ(world.pattern().cells, expected) << options.threads << " threads";
    }
  }
}

TEST(HashLife, CanBeReadAndEditedBetweenTheShortestSlices) {
  const SoupBoard soup{{{300, 200}, Edges::open}, {0.37, 5}};
  World world = hashed(soup, {.threads = 2, .memory = mebibyte});
  World dense(table, {"cpu-simd", {.threads = 1}}, soup);
  for (int slice = 1; world.generation() < 800; ++slice) {
    dense.advance(world.advance_slice(64, Seconds(0)).generations);
    ASSERT_EQ(world.extent(), dense.extent());
    if (slice % 50 != 0) continue;
    for (World* each : {&world, &dense}) each->paste(glider.moved({slice % 90, 0}), Blend::toggle);
  }
  EXPECT_EQ(world.pattern(), dense.pattern());
}

TEST(HashLife, APatternThatOutgrowsItsBudgetStopsExactlyAndCanBeRead) {
  const SoupBoard soup{{{64, 64}, Edges::open, parse_rule("B2/S")}, {0.3}};
  World world = hashed(soup, {.threads = 2, .memory = mebibyte});
  EXPECT_THROW(world.advance(100'000), OutOfMemory);
  EXPECT_GT(world.generation(), 200);
  const Cells reached = world.pattern().cells;
  EXPECT_EQ(reached, dense_future(soup, world.generation()));

  EXPECT_THROW(world.fill({0, 0, 4000, 4000}, {0.5}), OutOfMemory);
  EXPECT_EQ(world.pattern().cells, reached);
  world.fill(reached.frame(), no_cells);
  world.paste(glider);
  world.advance(3);
  EXPECT_EQ(world.pattern().cells, oracle_on_plane(glider, soup.spec.rule, 3));
}

TEST(HashLife, AStopInTheMiddleOfALeapLeavesAWholeGeneration) {
  const SoupBoard soup{{{128, 128}, Edges::torus, parse_rule("B34/S34")}, {0.4}};
  World world = hashed(soup, {.threads = 2, .memory = 4 * mebibyte});
  world.advance(100);
  const uint64_t before = counts_of(world).misses;
  // A stop that comes before the work has begun shows nothing, so each waits longer.
  for (std::chrono::milliseconds wait(30); counts_of(world).misses == before; wait *= 2) {
    const DelayedStop stop(wait);
    world.advance(power_of_two(200), stop.token());
  }
  world.advance(3);
  EXPECT_EQ(world.pattern().cells, dense_future(soup, world.generation()));
}

Pattern sample_soup(std::string_view name, Size size, std::optional<Grid> grid = {}) {
  const Rule& rule = sample_rule(name);
  return {
      .cells = Cells(soup_for(rule, size, 7), centred(size).corner()), .rule = rule, .grid = grid};
}

TEST(HashLife, LeapsUnderEveryRuleOnThePlaneAndOnTori) {
  for (const auto& [name, rule] : sample_rules()) {
    if (rule.ranged() != nullptr) continue;
    for (const Pattern& start :
         {sample_soup(name, {20, 9}), sample_soup(name, {64, 32}, Grid{{64, 32}}),
          sample_soup(name, {2, 8}, Grid{{2, 8}})}) {
      World world = hashed(start, {.threads = 2});
      world.advance(64 + 3);
      EXPECT_EQ(world.pattern().cells, dense_future(start, 64 + 3, "cpu-lookup")) << name;
    }
  }
}

TEST(HashLife, KeepsAFlashingBackgroundsParityAcrossLeapsAndEdits) {
  const Pattern start = sample_soup("flashing", {40, 40}, Grid{{128, 64}});
  World world = hashed(start, {.threads = 1});
  World dense(table, {"cpu-lookup", {.threads = 1}}, start);
  for (const int leap : {32, 1, 32, 1, 1, 7, 64, 2}) {
    for (World* each : {&world, &dense}) {
      each->advance(leap);
      EXPECT_EQ(each->universe().odd(), each->odd());
    }
    ASSERT_EQ(world.pattern(), dense.pattern()) << leap;
    // The same squares again, which may now meet the other parity.
    for (World* each : {&world, &dense})
      each->paste(start.cells.crop(centred(Size{128, 64})), Blend::copy);
  }
}

TEST(HashLife, RemembersUnderAFlashingBackgroundFromEitherParity) {
  for (const int first : {0, 1}) {
    Pattern start = sample_soup("flashing", {4, 4}, Grid{{4, 4}});
    start.generation = first;
    World world = hashed(start, {.threads = 1});
    world.advance(power_of_two(80));
    EXPECT_EQ(world.generation(), power_of_two(80) + first);
    EXPECT_LT(counts_of(world).misses, 10'000);
  }
}

TEST(HashLife, CollectsSquaresOfManyStates) {
  const Pattern start = sample_soup("star wars", {256, 256}, Grid{{256, 256}});
  World world = hashed(start, {.threads = 2, .memory = mebibyte});
  world.advance(200);
  EXPECT_GT(counts_of(world).collections, 0);
  EXPECT_LE(counts_of(world).bytes, mebibyte);
  EXPECT_EQ(world.pattern().cells, dense_future(start, 200, "cpu-lookup"));
}

TEST(HashLife, AShipOfManyStatesCrossesThePlaneInItsColours) {
  const Rule& brain = sample_rule("brain");
  const Cells ship =
      in_state(Cells(picture("../oo")), 2).blended(Cells(picture("oo/..")), Blend::add);
  World world = hashed(Pattern{.cells = ship, .rule = brain});
  const Int far = power_of_two(300) + 5;
  world.advance(far);
  const Cells arrived = ship.moved({0, -far});
  EXPECT_EQ(world.pattern().cells, arrived);
  EXPECT_EQ(world.extent(), (Extent{4, arrived.frame()}));

  world.paste(Cells::alive({0, 0, 1, 1}));
  const std::vector<uint32_t> palette = state_colours(brain);
  ColourMix half_and_half;
  for (const int state : {1, 2}) half_and_half.add(palette[state], 1);
  std::vector<uint32_t> colours = world.view(world.extent().bounds, 298).image->colours();
  std::erase(colours, 0);
  EXPECT_EQ(colours.front(), half_and_half.mean());
  EXPECT_EQ(colours.back(), palette[1]);
}

TEST(Strides, TryTheWholeWayThenDoubleFromSmall) {
  const Seconds budget(1);
  cpu::hashlife::Strides strides;
  EXPECT_EQ(strides.next(power_of_two(40) + 8), 3);
  EXPECT_EQ(strides.next(power_of_two(40)), 40);
  EXPECT_FALSE(strides.overdue(40, budget, budget));
  EXPECT_TRUE(strides.overdue(40, 100 * budget, budget));
  strides.gave_up(40);
  EXPECT_EQ(strides.next(power_of_two(40)), 6);
  strides.landed(6, budget, budget);
  EXPECT_EQ(strides.next(power_of_two(40)), 7);
  strides.landed(7, 20 * budget, budget);
  EXPECT_EQ(strides.next(power_of_two(40)), 6);

  // Where even the shortest leap is slow, longer ones are worth their time.
  strides.landed(4, 50 * budget, budget);
  strides.landed(6, 60 * budget, budget);
  EXPECT_EQ(strides.next(power_of_two(40)), 7);
}

}  // namespace
}  // namespace warplife
