#include <gmock/gmock.h>

#include <set>

#include "core/objects/ash.hpp"
#include "core/objects/rhythm.hpp"
#include "tests/objects/patterns.hpp"

namespace warplife::objects {
namespace {

// As the library's files put it.
std::string behaviour(const Identity& identity) {
  if (identity.kind == Kind::oscillator) return fmt::format("Period {}", *identity.period);
  if (identity.kind == Kind::spaceship) {
    return fmt::format("{}, period {}", *speed_text(identity), *identity.period);
  }
  if (identity.kind == Kind::settles) {
    return fmt::format("{} at generation {}", identity.objects.empty() ? "Vanishes" : "Settles",
                       *identity.settled_at);
  }
  return summary(identity);
}

TEST(Identify, FindsWhatTheLibrarySaysOfEachPatternAndItsName) {
  const std::map<std::string, std::string> in_other_words = {
      {"Builds a highway, period 104", "Puffer, c/52 diagonal, period 104"},
      {"Copies itself in 12 generations", "Unknown"}};
  for (const LibraryEntry& entry : library()) {
    SCOPED_TRACE(entry.name());
    const auto reworded = in_other_words.find(entry.behaviour());
    const Identity identity = identify(entry.pattern, {.budget = {.generations = 25'000}});
    EXPECT_EQ(behaviour(identity),
              reworded == in_other_words.end() ? entry.behaviour() : reworded->second);
    if (entry.pattern.grid || entry.pattern.spec().rule.marks()) continue;
    // Its common name says which of the two forms it is.
    const bool shuttle = entry.name() == "Queen bee shuttle";
    EXPECT_EQ(identity.name, shuttle ? "Cis-queen bee shuttle" : entry.name());
  }
}

TEST(Identify, NamesGunsAndPuffersThatHaveBeenRunningAndAreTurned) {
  std::set<Kind> kinds;
  for (const LibraryEntry& entry : library()) {
    if (entry.category != "Guns" && entry.category != "Puffers") continue;
    Pattern later = advanced(entry.pattern, 77);
    later.cells = later.cells.turned(Turn::transpose);
    const Identity identity = identify(later);
    EXPECT_EQ(summary(identity), entry.behaviour());
    EXPECT_EQ(identity.name, entry.name());
    kinds.insert(identity.kind);
  }
  EXPECT_EQ(kinds, (std::set{Kind::gun, Kind::puffer}));
}

TEST(Identify, GivesTheFiguresOfAShipAndAnOscillator) {
  const Identity ship = identify(in_life(drawn(glider_to_north_west, {power_of_two(300), 5})));
  EXPECT_EQ(ship.shift, Place(-1, -1));
  EXPECT_EQ(direction_text(*ship.shift), "north-west");
  EXPECT_EQ(ship.apgcode, "xq4_153");
  EXPECT_EQ(ship.heat, 4);

  const Identity pulsar = identify(classic("Pulsar"));
  EXPECT_EQ(pulsar.population, (PopulationRange{48, 72}));
  EXPECT_DOUBLE_EQ(*pulsar.heat, 128.0 / 3);
  EXPECT_EQ(pulsar.settled_at, 0);
  EXPECT_EQ(speed_text(pulsar), std::nullopt);
  EXPECT_EQ(identify({}).kind, Kind::empty);
}

TEST(Identify, CountsTheRPentominosAshFromAnyGeneration) {
  const Counts ash = {{"Block", 8}, {"Glider", 6}, {"Blinker", 4}, {"Beehive", 4},
                      {"Boat", 1},  {"Loaf", 1},   {"Ship", 1}};
  for (const int start : {0, 101}) {
    const Identity identity = identify(advanced(classic("R-pentomino"), start));
    EXPECT_EQ(counts_of(identity.objects), ash);
    EXPECT_EQ(identity.settled_at, 1103);
    EXPECT_EQ(identity.period, 2);
  }
  const Identity hasty = identify(classic("R-pentomino"), {.lifespan = false, .sightings = false});
  EXPECT_EQ(counts_of(hasty.objects), ash);
  EXPECT_EQ(hasty.settled_at, std::nullopt);
  EXPECT_TRUE(hasty.objects[0].sightings.empty());
}

TEST(Identify, WaitsForAFarCollisionAndDoesNotGuessPastItsBudget) {
  const Pattern bound_to_meet = in_life(drawn(glider) + drawn(glider_to_north_west, {5000, 5000}));
  const Identity hasty = identify(bound_to_meet, {.budget = {.generations = 9000}});
  EXPECT_EQ(hasty.kind, Kind::unknown);
  EXPECT_EQ(hasty.limit, Limit::generations);
  EXPECT_EQ(hasty.period, std::nullopt);
  const Identity patient = identify(bound_to_meet);
  EXPECT_EQ(patient.kind, Kind::settles);
  EXPECT_GT(patient.settled_at, 9990);

  const Identity missing =
      identify(in_life(drawn(glider) + drawn(glider_to_north_west, {5000, 5012})));
  EXPECT_EQ(summary(missing), "Already settled");
  EXPECT_LT(missing.generations, 100);
}

TEST(Identify, AGunIsNoGunIfItsStreamWillBeStopped) {
  const Cells gun = classic("Gosper glider gun").cells;
  const auto with_eater = [&](Point place) {
    return identify(in_life(gun + drawn("oo../o.o./..o./..oo", place)),
                    {.budget = {.generations = 6000}});
  };
  const Identity eaten = with_eater({534, 520});
  EXPECT_EQ(eaten.kind, Kind::settles);
  EXPECT_EQ(eaten.period, 30);
  EXPECT_GT(eaten.settled_at, 2000);
  EXPECT_EQ(with_eater({534, 540}).kind, Kind::gun);

  const Pattern shot_at = in_life(gun + drawn(glider, {-2990, -3000}));
  EXPECT_EQ(identify(shot_at, {.budget = {.generations = 6000}}).kind, Kind::unknown);
}

TEST(Identify, APufferIsNoPufferIfSomethingIsInItsWay) {
  for (const char* name : {"Space rake", "Blinker puffer"}) {
    const Pattern puffer = classic(name);
    const Place shift = *identify(puffer).shift;
    const auto kind_with_block = [&](int periods_ahead) {
      const Place place{shift.x * periods_ahead + 4, shift.y * periods_ahead + 4};
      return identify(in_life(puffer.cells + drawn(block, place)),
                      {.budget = {.generations = 2000}})
          .kind;
    };
    EXPECT_EQ(kind_with_block(1000), Kind::unknown) << name;
    EXPECT_EQ(kind_with_block(-1000), Kind::puffer) << name;
  }
}

TEST(Identify, ProvesEnginesThatGoDifferentWays) {
  const Cells engine = classic("Block-laying switch engine").cells;
  const Place away = *identify(in_life(engine)).shift;
  const Cells opposite = engine.turned(Turn::flip_x).turned(Turn::flip_y);
  const Identity both = identify(in_life(engine + opposite.moved({-4 * away.x, -4 * away.y})));
  EXPECT_EQ(summary(both), "Puffer, period 288");
  EXPECT_EQ(both.shift, std::nullopt);
  EXPECT_EQ(counts_of(both.output), (Counts{{"Block", 16}}));
}

TEST(Identify, ProvesASwitchEngineAmongAshAndGliders) {
  // The two smallest shapes that are known to grow for ever, by Paul Callahan.
  for (const char* rle : {"6bo$4bob2o$4bobo$4bo$2bo$obo!", "3obo$o$3b2o$b2obo$obobo!"}) {
    EXPECT_EQ(summary(identify(parse_pattern(rle).pattern)), "Puffer, c/12 diagonal, period 288");
  }
}

TEST(Rhythm, ShowsEvenIfAGrowingStreamPulsesInStep) {
  PopulationLog log;
  // A ship in every 90 generations, each with 9 and 12 cells by turns.
  for (int time = 0; time < 1000; ++time) log.add(100 + time / 90 * (time % 2 == 0 ? 9 : 12));
  const Rhythm rhythm = log.rhythm().value();
  EXPECT_EQ(rhythm.period, 180);
  EXPECT_EQ(rhythm.growth, 24);
}

TEST(Identify, SaysWhichLimitItReached) {
  const Pattern explosion = under("B2/S", drawn("oo./..o/o.o"));
  EXPECT_EQ(identify(explosion, {.budget = {.population = 500}}).limit, Limit::population);
  EXPECT_EQ(identify(explosion, {.budget = {.work = 5000}}).limit, Limit::work);
  EXPECT_EQ(identify(in_life(drawn(block) + drawn(block, {power_of_two(70), 0}))).limit,
            Limit::width);

  std::stop_source source;
  const auto stop_soon = [&](const Headway& headway) {
    if (headway.generations > 100) source.request_stop();
  };
  const Identity stopped = identify(explosion, {.stop = source.get_token(), .report = stop_soon});
  EXPECT_EQ(stopped.kind, Kind::unknown);
  EXPECT_EQ(stopped.limit, Limit::stopped);
}

TEST(Identify, LeavesOutMarksButMindsBoundaries) {
  const auto identified = [](std::string_view rle) {
    return summary(
        identify(parse_pattern("x = 0, y = 0, rule = LifeHistory\n" + std::string(rle)).pattern));
  };
  EXPECT_EQ(identified(".C$2BA$3A!"), "Spaceship, c/4 diagonal, period 4");
  EXPECT_EQ(identified("3B!"), "Empty");
  EXPECT_EQ(identified("F4$4.A$5.A$3.3A!"), "Already settled");
  EXPECT_THAT(identified("2AF$2A!"), testing::StartsWith("Settles at generation"));
}

TEST(Identify, UnderAFlashingBackgroundMindsTheGenerationsParity) {
  const Pattern dots = classic("Flashing dots");
  const Identity odd = identify(advanced(dots, 3));
  EXPECT_EQ(odd.period, 16);
  EXPECT_EQ(odd.apgcode, identify(dots).apgcode);
}

TEST(Identify, CountsObjectsAcrossSeamsAndKnowsThoseThatNeedAnEdge) {
  const Cells corners =
      drawn("o", {-10, -10}) + drawn("o", {9, -10}) + drawn("o", {-10, 9}) + drawn("o", {9, 9});
  const Identity torus = identify(under("B3/S23:T20,20", corners + drawn("ooo")));
  EXPECT_EQ(summary(torus), "Oscillator, period 2");
  EXPECT_EQ(counts_of(torus.objects), (Counts{{"Block", 1}, {"Blinker", 1}}));

  const Identity ring =
      identify(under("B3/S23:T4,20", drawn("oooo/..../oooo/..../oooo/..../oooo/..../oooo/..../oooo/"
                                           "..../oooo/..../oooo/..../oooo/..../oooo",
                                           {-2, -10})));
  EXPECT_EQ(ring.kind, Kind::still_life);
  EXPECT_EQ(ring.apgcode, std::nullopt);
  EXPECT_EQ(ring.objects.at(0).object.kind, Kind::unknown);

  const Identity wall = identify(under("B3/S23:P20,20", drawn(glider)));
  EXPECT_EQ(wall.kind, Kind::settles);
  EXPECT_EQ(counts_of(wall.objects), (Counts{{"Block", 1}}));
}

TEST(Identify, AGliderInsideAMechanismIsNoObjectInAnyPhase) {
  const Cells pentadecathlon = classic("Pentadecathlon").cells;
  const Cells relay =
      pentadecathlon + drawn(".oo/oo./..o", {16, 1}) + pentadecathlon.moved({25 + 45, 4 + 45});
  for (const int generation : {0, 100, 171, 300}) {
    const Cells cells = advanced(in_life(relay), generation).cells + drawn(block, {60, -20});
    for (const char* rule : {"B3/S23", "B3/S23:T210,210"}) {
      const Identity identity = identify(under(rule, cells));
      EXPECT_EQ(identity.period, 420);
      EXPECT_EQ(total(identity.objects), 2) << rule << " " << generation;
    }
    const Cells passing = drawn(glider, {-60, 40});
    Counts counts = counts_of(identify(under("B3/S23:T210,210", cells + passing)).objects);
    EXPECT_EQ(counts.size(), 3) << generation;
    EXPECT_EQ(counts["Glider"], 1) << generation;
  }
}

TEST(Identify, AnOscillatorTooLargeToHoldIsStillOneObject) {
  const Cells bar = parse_pattern("56o$56o!").pattern.cells;
  const Identity identity = identify(under("B36/S125", bar + drawn("o./.o", {200, 0})));
  EXPECT_EQ(counts_of(identity.objects), (Counts{{"ov_p32766", 1}, {"xs2_12", 1}}));
}

TEST(Identify, KnowsAPseudoStillLifeFromObjectsSideBySide) {
  const Identity bi_block = identify(in_life(drawn("oo.oo/oo.oo")));
  EXPECT_EQ(summary(bi_block), "Pseudo still life");
  EXPECT_EQ(bi_block.name, "Bi-block");
  EXPECT_EQ(summary(identify(in_life(drawn(block) + drawn(block, {3, 3})))), "Still life");
  EXPECT_EQ(summary(identify(classic("Beehive"))), "Still life");
}

TEST(Ash, AShipWithDyingSparksIsProvenInEveryPhase) {
  for (int generation = 0; generation < 12; ++generation) {
    const std::optional<Ash> ash = prove_settled(advanced(classic("Schick engine"), generation));
    EXPECT_EQ(ash.value().period(), 12);
  }
}

TEST(Identify, OnATubeFollowsAShipAsAWhole) {
  const Identity identity = identify(under("B3/S23:T0,10", drawn(glider)));
  EXPECT_EQ(summary(identity), "Spaceship, c/4 orthogonal, period 40");
  EXPECT_EQ(counts_of(identity.objects), (Counts{{"Glider", 1}}));
}

TEST(Ash, IsProvenOnlyOnceNothingWillMeetAndThenIsDated) {
  const Pattern start = classic("B-heptomino");
  EXPECT_FALSE(prove_settled(advanced(start, 147)));
  const Ash ash = prove_settled(advanced(start, 200)).value();
  EXPECT_EQ(ash.period(), 1);
  EXPECT_TRUE(ash.has_ships());
  EXPECT_EQ(settled_at(ash, advanced(start, 33)), 148);
  EXPECT_EQ(settled_at(ash, advanced(start, 160)), 160);
  EXPECT_EQ(settled_at(ash, classic("Acorn")), std::nullopt);
  EXPECT_FALSE(is_just(ash, advanced(start, 147)));
  EXPECT_TRUE(is_just(ash, advanced(start, 148)));
  EXPECT_TRUE(is_just(ash, advanced(start, 301)));

  const Place far{power_of_two(55), power_of_two(55)};
  EXPECT_FALSE(prove_settled(in_life(drawn(glider) + drawn(block, far))));
  EXPECT_TRUE(prove_settled(in_life(drawn(glider) + drawn(block, far + Place{20, 0}))));
  EXPECT_FALSE(prove_settled(classic("Pentadecathlon"), 14));
  EXPECT_FALSE(prove_settled(advanced(start, 200), 64, 10));
}

}  // namespace
}  // namespace warplife::objects
