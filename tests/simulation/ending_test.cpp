// Noticing that a board has died, frozen or begun to repeat.
#include <gmock/gmock.h>

#include <map>

#include "core/ending/cycle.hpp"
#include "core/ending/onset.hpp"
#include "core/ending/watch.hpp"
#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"
#include "core/objects/identify.hpp"
#include "cpu/engines.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

using namespace command;

const Bitmap diehard = picture("......o./oo....../.o...ooo");  // It vanishes at 130.
const Bitmap r_pentomino = picture(".oo/oo./.o.");
const Bitmap blinker = picture("ooo");

Pattern on_torus(const Bitmap& cells, Size size) {
  return {.cells = Cells(cells), .grid = Grid{size, Edges::torus}};
}

// By remembering every generation.
std::optional<Ending> by_the_oracle(Bitmap cells, const Topology& edges, const Rule& rule,
                                    int limit) {
  const bool flashing = rule.background() == Background::flashing;
  std::map<std::pair<bool, std::vector<uint64_t>>, int> seen;
  for (int generation = 0; generation <= limit; ++generation) {
    const bool odd = generation % 2 != 0;
    const std::vector words(cells.words().begin(), cells.words().end());
    const auto [first, is_new] = seen.try_emplace({flashing && odd, words}, generation);
    if (!is_new) {
      const bool empty = cells.live_cells().population == 0;
      return Ending{empty ? 1 : generation - first->second, first->second, true,
                    (rule.marks() ? cells.plane(0) : cells).live_cells().population == 0};
    }
    cells = oracle(cells, edges, rule, 1, odd);
  }
  return std::nullopt;
}

std::optional<Ending> found_at(const Pattern& start, const Int& generation,
                               const std::string& engine = "") {
  const EngineTable engines = cpu::engines();
  World world(engines, {engine}, start);
  world.advance(generation);
  const Past past{engines, {engine}, std::make_shared<const Start>(start)};
  const EndWatch watch([&] { return Past(past); }, 0);
  const auto finding = watch.closing_check(world, Seconds::max(), Seconds::max())({});
  if (!finding) return std::nullopt;
  return find_onset(*finding, past, {}).value().ending;
}

std::string words_of(const std::optional<Ending>& ending) {
  if (!ending) return "none";
  return fmt::format("{} {} {}", ending->died ? "died" : "p" + ending->period.get_str(),
                     ending->exact ? "since" : "by", ending->since);
}

TEST(Ending, IsTheOraclesOnSmallBoardsOfEveryFamilyAndEdge) {
  std::vector<SampleRule> rules = sample_rules();
  for (const char* text : {"B3/S23", "B36/S23", "B1357/S1357", "B2/S"}) {
    rules.push_back({text, parse_rule(text)});
  }
  int endings = 0;
  uint64_t seed = 0;
  for (const auto& [name, rule] : rules) {
    for (const Topology& edges : {Topology(Edges::torus), Topology(Edges::dead), klein_bottle}) {
      const Size size{7, 5};
      const Pattern start{.cells = Cells(soup_for(rule, size, ++seed), centred(size).corner()),
                          .rule = rule,
                          .grid = Grid{size, edges}};
      if (misfit(start.spec()) || rule.range() > 2) continue;
      const auto expected = by_the_oracle(start.cells.bitmap(), edges, rule, 300);
      if (!expected) continue;
      ++endings;
      const auto found = found_at(start, 300);
      EXPECT_EQ(found, expected) << name << " " << to_string(edges) << ": " << words_of(found)
                                 << ", not " << words_of(expected);
    }
  }
  EXPECT_GE(endings, 20);
}

TEST(Ending, AGlidersWayRoundATorusIsItsPeriodThoughThePopulationNeverChanges) {
  EXPECT_EQ(words_of(found_at(on_torus(glider, {61, 47}), 20'000)), "p11468 since 0");
  EXPECT_EQ(words_of(found_at(on_torus(glider, {1 << 16, 1 << 16}), far, "hashlife")),
            "p262144 since 0");

  // Far corners pin the bounds, and a pentadecathlon's 15 joins the glider's 256.
  Bitmap field({64, 64});
  field.paste({20, 20}, glider);
  field.paste({0, 40}, block);
  field.paste({40, 5}, picture("..o....o../oo.oooo.oo/..o....o.."));
  const Pattern start{.cells = Cells(field, {-32, -32}), .grid = Grid{{64, 64}, Edges::torus}};
  for (const char* engine : {"cpu-simd", "hashlife"}) {
    EXPECT_EQ(words_of(found_at(start, 5000, engine)), "p3840 since 0") << engine;
  }
}

TEST(Ending, AShipThatHasYetToHitTheAshIsNoEnd) {
  const EngineTable engines = cpu::engines();
  Pattern start = on_torus(glider, {1024, 1024});
  start.cells = start.cells.blended(Cells(block, {400, 400}), Blend::add);
  const World world(engines, {}, start);
  Replica early(world);
  EXPECT_EQ(find_cycle(early, {.longest_period = 256}, {}), std::nullopt);
  const Ending ending = found_at(start, 3000).value();
  EXPECT_THAT(ending.since, testing::AllOf(testing::Gt(1580), testing::Lt(3000)));
}

TEST(Ending, OnThePlaneIsTheLifespanThatIdentifyGives) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    const Rule rule =
        parse_rule(std::array{"B3/S23", "B36/S23", "LifeHistory", "23/3/3"}[seed % 4]);
    const Pattern soup{.cells = Cells(soup_bitmap({12, 12}, {0.4, seed})), .rule = rule};
    const objects::Identity identity = objects::identify(soup);
    const Ending ending = found_at(soup, 20'000).value();
    EXPECT_EQ(ending.since, identity.settled_at.value()) << seed;
    EXPECT_EQ(ending.period, identity.period.value()) << seed;
  }
}

SimulationSetup watching(std::string engine = "") {
  return {.engines = cpu::engines(),
          .engine = {std::move(engine)},
          .live_timings = false,
          .notices_the_end = true};
}

std::string awaited(Driver& sim) {
  sim.settle();
  const auto known = [](const Status& status) { return status.ending && !status.ending_pending; };
  return words_of(sim.wait_for(known).ending);
}

TEST(EndNotice, TellsOfARunningBoardOnEveryEngine) {
  for (const char* engine : {"", "cpu-array", "cpu-simd", "hashlife"}) {
    SCOPED_TRACE(engine);
    Driver sim(watching(engine), on_torus(diehard, {64, 64}));
    sim.post(command::Run{});
    EXPECT_EQ(awaited(sim), "died since 130");
    sim(OpenPattern{on_torus(glider, {32, 16})});
    sim.post(command::Run{});
    EXPECT_EQ(awaited(sim), "p128 since 0");
  }
}

TEST(EndNotice, OnThePlaneShipsThatEscapeDoNotCount) {
  for (const char* engine : {"cpu-simd", "hashlife"}) {
    Driver sim(watching(engine), Pattern{.cells = Cells(r_pentomino)});
    sim.post(SetSpeed{20'000});
    sim.post(command::Run{});
    EXPECT_EQ(awaited(sim), "p2 since 1103") << engine;
    EXPECT_TRUE(sim.status().ending->ships);
  }
  Driver sim(watching(), Pattern{.cells = Cells(r_pentomino)});
  sim.post(GoTo{far});
  EXPECT_EQ(awaited(sim), "p2 since 1103");
}

TEST(EndNotice, IsWithdrawnByWhatMakesItUntrue) {
  Driver sim(watching(), on_torus(diehard, {64, 64}));
  sim.post(GoTo{500});
  EXPECT_EQ(awaited(sim), "died since 130");
  EXPECT_EQ(words_of(sim(GoTo{129}).ending), "none");
  EXPECT_EQ(words_of(sim(Step{1}).ending), "died since 130");
  EXPECT_EQ(words_of(sim(SelectEngine{"hashlife"}).ending), "died since 130");

  sim(GoTo{200});
  EXPECT_EQ(words_of(sim(stamp({0, 0}, picture("oo/o."))).ending), "none");
  sim.post(Step{10});
  EXPECT_EQ(awaited(sim), "p1 since 201");
  EXPECT_EQ(words_of(sim(stamp({9, 9}, blinker)).ending), "none");
  sim.post(Step{10});
  EXPECT_EQ(awaited(sim), "p2 since 210");

  // Without survival the block goes at once, and the blinker a generation later.
  EXPECT_EQ(words_of(sim(Reshape{.rule = parse_rule("B3/S")}).ending), "none");
  sim.post(Step{10});
  EXPECT_EQ(awaited(sim), "died since 222");
  EXPECT_EQ(words_of(sim(Undo{}).ending), "none");
  sim.post(Undo{});
  EXPECT_EQ(awaited(sim), "p2 since 210");
  sim.post(GoTo{205});
  EXPECT_EQ(awaited(sim), "p1 since 201");
}

TEST(EndNotice, WhatAWrongKernelShowedGoesWithIt) {
  const auto gpu = std::make_shared<PretendGpu>();
  gpu->wrong = true;
  Driver sim(watching(), on_torus(r_pentomino, {512, 512}));
  sim(AddEngine{pretend_engine(gpu, "mine")});
  sim(SelectEngine{"mine"});
  sim.post(SetSpeed{100});
  sim.post(command::Run{});
  EXPECT_THAT(awaited(sim), testing::StartsWith("p1 by "));
  sim(Pause{});
  EXPECT_EQ(words_of(sim(SelectEngine{"cpu-simd"}).ending), "none");
}

TEST(Ending, ASmallMechanismOnThePlaneIsFoundWithNoTimeToSpare) {
  const Pattern start = parse_pattern("x = 0, y = 0, rule = B36/S125\n36o$36o!").pattern;
  const EngineTable engines = cpu::engines();
  World world(engines, {}, start);
  world.advance(5000);
  const auto finding = EndWatch(nullptr, 0).closing_check(world, {}, {})({});
  EXPECT_EQ(finding.value().ending.period, 1022);
}

TEST(EndNotice, ChaosIsCountedButNeverRead) {
  const auto gpu = std::make_shared<PretendGpu>();
  const EngineTable engines = table_with(gpu);
  World world(engines, {"pretend"}, SoupBoard{{{512, 512}, Edges::torus, parse_rule("B2/S")}});
  EndWatch watch(nullptr, 0);
  while (gpu->counts < 10) {
    world.advance(1);
    ASSERT_FALSE(watch.look(world, /*hurried=*/false));
  }
  EXPECT_FALSE(watch.closing_check(world, {}, {})({}));
  EXPECT_EQ(gpu->engines_made, 2);
  EXPECT_EQ(gpu->cells_read, 512 * 512);  // A pretend GPU makes its copy through the host.
}

}  // namespace
}  // namespace warplife
