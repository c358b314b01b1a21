// `auto`'s policy, on engines whose time is made up.
#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <map>

#include "core/base/error.hpp"
#include "core/life/auto/schedule.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/world.hpp"
#include "cpu/engines.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

const Cells dot(picture("o"));

// Seconds for a generation, given which it is and how many the universe has run.
using Cost = std::function<double(double generation, double age)>;

// Its one cell moves a step to the right in each generation, so a copy brings the generation along.
class Clockwork final : public Universe {
 public:
  Clockwork(Cost cost, double& spent) : cost_(std::move(cost)), spent_(&spent) {}

  Box area() const override { return {}; }
  Extent extent() const override { return {cells_.population(), cells_.bounds()}; }
  View view(const Box& area, int level) const override { return cells_.view(area, level); }
  Cells read(const Box& area) const override { return cells_.crop(area); }
  Snapshot snapshot(const Box& /*area*/) const override { return {}; }
  void paste(const Cells& cells, Blend blend) override { cells_ = cells_.blended(cells, blend); }
  void fill(const Box& /*area*/, Soup /*soup*/) override { cells_ = dot; }
  void clear(const Box& /*coming*/) override { cells_ = {}; }

  void advance(const Int& at_most, Seconds budget, const std::stop_token& /*stop*/,
               Progress& done) override {
    const double each = cost_(to_double(cells_.bounds().x), age_);
    const Int count = std::clamp<Int>(Int(budget.count() / each), 1, at_most);
    cells_ = cells_.moved({count, 0});
    age_ += to_double(count);
    *spent_ += each * to_double(count);
    done += {count, Seconds(each * to_double(count))};
  }

 private:
  Cost cost_;
  double* spent_;
  Cells cells_;
  double age_ = 0;
};

Cost steady(double seconds) {
  return [seconds](double, double) { return seconds; };
}

class Auto : public testing::Test {
 protected:
  // The first row is where a board starts.
  EngineInfo& add(const std::string& name, const Cost& cost) {
    return table.emplace_back(EngineInfo{
        .name = name,
        .processor = host_processor(),
        .preference = Preference::everywhere(table.empty() ? 2 : 1),
        .guess = Guess{.generation = Seconds(cost(0, 0))},
        .universe = [cost, &spent = spent[name]](const BoardSpec&, const EngineOptions&)
            -> std::unique_ptr<Universe> { return std::make_unique<Clockwork>(cost, spent); },
        .refuses_grid = [](const BoardSpec&) { return std::nullopt; }});
  }

  World begin(const std::string& engine = "") const {
    return {table, {engine}, Pattern{.cells = dot}};
  }

  // Gives the engines that the board was on, and checks that its cells kept up.
  static std::vector<std::string> run(World& world, const Int& generations) {
    std::vector<std::string> engines{world.engine_info().name};
    for (const Int goal = world.generation() + generations; world.generation() < goal;) {
      world.advance_slice(goal - world.generation(), Seconds(0.25));
      EXPECT_LE(world.generation(), goal);
      EXPECT_EQ(world.extent().bounds.x, world.generation());
      if (world.engine_info().name != engines.back()) engines.push_back(world.engine_info().name);
    }
    return engines;
  }

  double total() const {
    double sum = 0;
    for (const auto& [name, seconds] : spent) sum += seconds;
    return sum;
  }

  using Names = std::vector<std::string>;
  EngineTable table;
  std::map<std::string, double> spent;
};

double settling(double generation, double /*age*/) {
  return 0.025 * std::exp(-generation / 3000) + 1e-4;
}

TEST_F(Auto, FollowsASoupAsItSettles) {
  add("flat", steady(0.01));
  add("skipping", settling);
  World world = begin();
  EXPECT_EQ(run(world, 100'000), (Names{"flat", "skipping"}));
  // The two cross at generation 2780. A switch right then would take 27.8 + 29.7 + 9.7 seconds.
  EXPECT_LT(total(), 1.25 * 67.2);
  const EngineMove move = world.last_move().value();
  EXPECT_EQ(move.from, "flat");
  EXPECT_GT(move.generation, 2780);
  EXPECT_GE(move.speed_up, Schedule::winning_margin);
}

TEST_F(Auto, ComesBackWhenThePatternChangesAgain) {
  add("flat", steady(0.01));
  add("skipping", [](double generation, double) { return generation < 20'000 ? 0.002 : 0.05; });
  World world = begin();
  EXPECT_EQ(run(world, 60'000), (Names{"flat", "skipping", "flat"}));
  EXPECT_LT(total(), 1.25 * (20'000 * 0.002 + 40'000 * 0.01));
}

TEST_F(Auto, TrialsThatLoseTakeLessAndLessOfTheTime) {
  add("fast", steady(0.01));
  add("slow", steady(0.02));
  add("slower", steady(0.03)).leaps = true;
  World world = begin();
  EXPECT_EQ(run(world, 5000), Names{"fast"});
  EXPECT_GT(spent["slow"], 0);
  EXPECT_LT(total(), (1 + 2 * Schedule::share) * 50);
  EXPECT_EQ(run(world, 500'000), Names{"fast"});
  EXPECT_LT(total(), 1.06 * 5050);
}

TEST_F(Auto, EnginesThatAreLevelDoNotTradePlaces) {
  add("one", steady(0.01));
  add("other", steady(0.009));
  World world = begin();
  EXPECT_EQ(run(world, 50'000), Names{"one"});
}

TEST_F(Auto, AnEngineThatLeapsGetsLongerToLearn) {
  add("flat", steady(0.01));
  add("learning", [](double, double age) { return age < 500 ? 0.02 : 1e-9; }).leaps = true;
  World world = begin();
  EXPECT_EQ(run(world, 1'000'000'000), (Names{"flat", "learning"}));
}

TEST_F(Auto, AnEngineThatLeapsIsNotLeftForOneThatCouldNotFinish) {
  add("leaping", [](double, double age) { return age < 100 ? 1 : 1e-15; }).leaps = true;
  add("flat", steady(0.001));
  World world = begin();
  EXPECT_EQ(run(world, power_of_two(40)), Names{"leaping"});
  EXPECT_EQ(spent["flat"], 0);
}

TEST_F(Auto, NothingIsTriedWhenPinnedOrKeepingUpOrNearlyThere) {
  add("slow", steady(0.01));
  add("fast", steady(0.005));
  World pinned = begin("slow");
  EXPECT_EQ(run(pinned, 5000), Names{"slow"});
  World world = begin();
  EXPECT_EQ(run(world, 60), Names{"slow"});
  world.set_demand({.hurry = Hurry::none});
  EXPECT_EQ(run(world, 5000), Names{"slow"});
  EXPECT_EQ(spent["fast"], 0);

  pinned.pin(false);
  EXPECT_EQ(run(pinned, 5000), (Names{"slow", "fast"}));
}

TEST_F(Auto, AWatchedBoardMovesOnDuringATrialWhichAPauseCallsOff) {
  add("slow", steady(0.1));
  add("fast", steady(0.05));
  World world = begin();
  world.set_demand({.hurry = Hurry::for_ever, .watched = true});
  while (!world.engine_on_trial()) world.advance_slice(1000, Seconds(0.1));
  EXPECT_EQ(world.advance_slice(1000, Seconds(0.1)).generations, 1);
  world.set_demand({.hurry = Hurry::none});
  EXPECT_FALSE(world.engine_on_trial());

  world.set_demand({.hurry = Hurry::for_ever, .watched = true});
  EXPECT_EQ(run(world, 5000), (Names{"slow", "fast"}));
}

TEST_F(Auto, AnEditDuringATrialIsKept) {
  add("slow", steady(0.1));
  add("fast", steady(0.05));
  World world = begin();
  while (!world.engine_on_trial()) world.advance_slice(10'000, Seconds(0.1));
  world.paste(dot.moved({world.generation(), 5}), Blend::add);
  EXPECT_EQ(run(world, 10'000).back(), "fast");
  EXPECT_EQ(world.extent().population, 2);
}

TEST_F(Auto, AFullEngineGivesWayAndARivalsFailureIsOnlyItsLoss) {
  const auto until = [](double last, double seconds) {
    return [=](double generation, double) {
      if (generation > last) throw OutOfMemory("full");
      return seconds;
    };
  };
  add("small", until(1000, 0.01));
  add("broken", until(0, 0.001));
  add("roomy", until(2000, 0.1));
  World world = begin();
  EXPECT_EQ(run(world, 1500).back(), "roomy");
  EXPECT_EQ(world.last_move().value().why, EngineMove::Why::no_room);
  EXPECT_THROW(run(world, 1500), OutOfMemory);
  EXPECT_EQ(world.extent().bounds.x, world.generation());
}

TEST(FirstEngine, ASoupStartsWhereItsLengthAndItsRuleSuggest) {
  const EngineTable table = cpu::engines();
  const auto first = [&](const Rule& rule, const Int& generations) {
    const SoupBoard soup{{{1024, 1024}, Edges::torus, rule}};
    return World(table, {.options = {.threads = 1}}, soup, generations).engine_info().name;
  };
  EXPECT_EQ(first(Rule(), 100), "cpu-simd");
  EXPECT_EQ(first(Rule(), 1'000'000), "hashlife");
  EXPECT_EQ(first(parse_rule("B34/S34"), 1'000'000), "cpu-simd") << "it may never settle";
}

// docs/performance.md has cpu-simd at 154 G cells a second under this rule, so it takes 0.2 s, and
// starting CUDA and compiling take 0.9 s.
TEST_F(Auto, AShortJobUnderAnIsotropicRuleStaysOnTheCpu) {
  table.push_back(find_engine(cpu::engines(), "cpu-simd"));
  EngineInfo& gpu = add("gpu", steady(1e-7));
  gpu.rules = RuleSupport::plain;
  gpu.processor.is_gpu = true;
  gpu.processor.time_to_start = [] { return Seconds(0.3); };
  gpu.guess->compile = Seconds(0.6);
  const SoupBoard soup{{{4096, 4096}, Edges::torus, parse_rule("B3/S2-i34q")}};
  EXPECT_EQ(World(table, {.options = {.threads = 1}}, soup, 1800).engine_info().name, "cpu-simd");
  EXPECT_EQ(World(table, {.options = {.threads = 1}}, soup, 18'000).engine_info().name, "gpu");
}

// While a leap is under way the cells are still the small ones that it began with.
TEST_F(Auto, ALeapIsNotGivenUpForABoardThatWouldGrow) {
  add("leaping", steady(1e-6)).leaps = true;
  table.push_back(find_engine(cpu::engines(), "cpu-simd"));
  table.back().preference = {};
  table.back().factory = [](const BoardSpec&, const EngineOptions&) -> std::unique_ptr<Engine> {
    ADD_FAILURE() << "it was tried";
    throw Error("no");
  };
  World world = begin();
  for (int slice = 0; slice < 60; ++slice) {
    world.advance_slice(1'000'000, Seconds(0.01));
    world.paste(Cells::dead(world.extent().bounds), Blend::copy);
    world.paste(dot);
  }
}

class AutoWithAGpu : public Auto {
 protected:
  void SetUp() override {
    add("cpu", steady(0.001));
    Processor& gpu = add("gpu", steady(1e-5)).processor;
    gpu.is_gpu = true;
    gpu.time_to_start = [this] { return Seconds(started ? 0 : 0.3); };
    gpu.unavailable = [this] {
      started = true;
      return std::nullopt;
    };
  }

  std::atomic<bool> started = false;
};

TEST_F(AutoWithAGpu, AShortJobNeverStartsIt) {
  const Start soup = SoupBoard{{{2048, 2048}}};
  World world(table, {}, soup, 150);
  EXPECT_EQ(run(world, 150), Names{"cpu"});
  EXPECT_FALSE(started);
  EXPECT_EQ(World(table, {}, soup, 2000).engine_info().name, "gpu");
}

TEST_F(AutoWithAGpu, AJobThatTurnsOutLongStartsItWhileTheCpuWorksOn) {
  World world = begin();
  while (world.engine_info().name == "cpu") {
    world.advance_slice(power_of_two(50), Seconds(0.001));
    ASSERT_TRUE(!started || spent["cpu"] > 0.1);
  }
  EXPECT_EQ(world.extent().bounds.x, world.generation());
}

}  // namespace
}  // namespace warplife
