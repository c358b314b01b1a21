// Every engine against the oracle, under each family of rules and on each grid that it takes.
#include "core/base/error.hpp"
#include "core/life/state_looks.hpp"
#include "core/life/states.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/support/delayed_stop.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

class Families : public testing::TestWithParam<size_t> {
 protected:
  const EngineInfo& info = engines_under_test()[GetParam()];

  void SetUp() override {
    if (const auto reason = info.processor.unavailable()) GTEST_SKIP() << *reason;
  }

  template <typename Test>
  void for_each_that_it_runs(const std::vector<SampleRule>& rules, Test test) const {
    int tested = 0;
    for (const auto& [name, rule] : rules) {
      if (!info.rules.runs(rule)) continue;
      SCOPED_TRACE(name);
      test(rule);
      ++tested;
    }
    EXPECT_GT(tested, 0) << "it runs none of the rules";
  }

  template <typename Test>
  void for_each_rule(Test test) const {
    std::vector<SampleRule> rules = sample_rules();
    rules.push_back({"Life", Rule()});
    for_each_that_it_runs(rules, test);
  }

  World holding(const Pattern& pattern) const {
    return {engines_under_test(), {info.name}, pattern};
  }

  void check_grid(const Rule& rule, const Grid& grid, int generations) const {
    const Bitmap start = soup_for(rule, grid.size, grid.size.cells());
    const Point corner = centred(grid.size).corner();
    const Pattern pattern{.cells = Cells(start, corner), .rule = rule, .grid = grid};
    if (obstacle(info, pattern.spec(), {})) {
      EXPECT_THROW(holding(pattern), Error);
      const bool cramped = std::min(grid.size.width, grid.size.height) < 2 * rule.range();
      const bool plain_edges = grid.edges == Edges::torus || grid.edges == Edges::dead;
      EXPECT_TRUE(!info.dense() || (rule.ranged() && (cramped || !plain_edges))) << to_string(grid);
      return;
    }
    World world = holding(pattern);
    world.advance(1);
    world.advance(generations - 1);
    const Cells expected(oracle(start, grid.edges, rule, generations), corner);
    EXPECT_EQ(world.pattern().cells, expected.trimmed()) << to_string(grid);
    EXPECT_EQ(world.extent(), (Extent{expected.population(), expected.bounds()}));
  }
};

TEST_P(Families, NativeEdges) {
  for_each_rule([&](const Rule& rule) {
    for (const Edges edges : bounded_edges) {
      for (const Size size : {Size{1, 1}, {3, 2}, {32, 16}, {131, 9}, {5, 70}}) {
        check_grid(rule, {size, edges}, 4);
      }
    }
  });
}

TEST_P(Families, JoinedEdges) {
  for_each_rule([&](const Rule& rule) {
    for (const char* grid :
         {"K9*,6", "K8*+1,5", "K7,6*+1", "C6,9", "S7", "T8+3,5", "T5,9-2", "C1"}) {
      check_grid(rule, parse_grid(grid).value(), 3);
    }
  });
}

TEST_P(Families, ThePlaneFromEitherParity) {
  for_each_rule([&](const Rule& rule) {
    const Cells start(soup_for(rule, {13, 11}, 1), {-power_of_two(70), 5});
    for (const int first : {0, 1}) {
      World world = holding({.cells = start, .rule = rule, .generation = first});
      for (const int generations : {1, 2}) world.advance(generations);
      EXPECT_EQ(world.pattern().cells, oracle_on_plane(start, rule, 3, first == 1));
    }
  });
}

TEST_P(Families, EditsKeepStates) {
  for_each_rule([&](const Rule& rule) {
    const Box board = centred(Size{256, 32});
    World world = holding({.rule = rule, .grid = Grid{size_of(board)}});
    Cells expected = Cells::dead(board);
    int seed = 0;
    for (const Blend blend : {Blend::copy, Blend::add, Blend::erase, Blend::copy}) {
      const Cells added(soup_for(seed == 3 ? Rule() : rule, {150, 9}, seed),
                        {-140 + 37 * seed, seed});
      world.paste(added, blend);
      expected = expected.blended(added, blend).crop(board);
      ASSERT_EQ(world.read(board), expected) << seed;
      ++seed;
    }
    const Rect area{-70, 2, 101, 5};
    Bitmap soup(area.size(), rule.planes());
    soup.fill(whole(area.size()), {0.4, 9}, rule.soup_states());
    world.fill(area, {0.4, 9});
    expected = expected.blended(Cells(soup, area.corner()), Blend::copy);
    EXPECT_EQ(world.read(board), expected);
    EXPECT_EQ(world.snapshot(board).take({}), expected);
    world.turn(Turn::clockwise);
    EXPECT_EQ(world.pattern().cells, expected.turned(Turn::clockwise).trimmed());
  });
}

TEST_P(Families, TakesOverFromEveryEngine) {
  for_each_rule([&](const Rule& rule) {
    const Cells cells = Cells(soup_for(rule, {70, 9}, 2), {-power_of_two(200), 40}).trimmed();
    World world = holding({.cells = cells, .rule = rule});
    for (const EngineInfo& other : engines_under_test()) {
      if (!other.rules.runs(rule)) continue;
      world.switch_engine({other.name});
      world.switch_engine({info.name});
      EXPECT_EQ(world.pattern().cells, cells) << other.name;
    }
  });
}

// Only the stop ends each run. Soups of these rules never settle, so a cell that is out shows.
TEST_P(Families, AStopInTheMiddleOfARunLeavesAWholeGeneration) {
  const std::vector<SampleRule> restless = {{"two states", parse_rule("B13/S24")},
                                            {"ageing", parse_rule("B13/S24/C3")},
                                            {"flashing", sample_rule("flashing")},
                                            {"ranged", sample_rule("range 2")}};
  for_each_that_it_runs(restless, [&](const Rule& rule) {
    const Grid grid{{128, 32}};
    const Pattern start{.cells = Cells(soup_for(rule, grid.size, 4), centred(grid.size).corner()),
                        .rule = rule,
                        .grid = grid};
    World stopped = holding(start);
    World unhurried = holding(start);
    std::chrono::microseconds delay(500);
    for (int stops = 0; stops < 8;) {
      const DelayedStop stop(delay);
      const Int done = stopped.advance(power_of_two(60), stop.token()).generations;
      // A stop that came before the work began does not count, but a leap is all or nothing.
      if (done > 0 || info.leaps) {
        ++stops;
      } else {
        delay *= 2;
        ASSERT_LT(delay, std::chrono::seconds(30)) << "it never advances";
      }
      unhurried.advance(done);
      const Cells reached = unhurried.pattern().cells;
      ASSERT_EQ(stopped.pattern().cells, reached) << "at " << stopped.generation();
      for (World* world : {&stopped, &unhurried}) world->advance(1);
      ASSERT_EQ(stopped.pattern(), unhurried.pattern());
      ASSERT_NE(unhurried.pattern().cells, reached) << "the soup has settled";
    }
  });
}

// A tree knows its shares only roughly, so each channel may be a little out.
TEST_P(Families, ViewsMixTheColoursOfStates) {
  for_each_rule([&](const Rule& rule) {
    const Cells cells(soup_for(rule, {100, 70}, 3), {-50, -35});
    const World world = holding({.cells = cells, .rule = rule});
    const std::vector<uint32_t> palette = state_colours(rule);
    for (const int level : {0, 1, 3, 6}) {
      const View view = world.view(cells.frame(), level);
      ASSERT_TRUE(view_shows(view, cells.frame(), cells)) << "level " << level;
      ASSERT_EQ(view.image->coloured(), rule.states() > 2);
      if (rule.states() == 2) continue;
      const auto [width, height] = view.image->size();
      const Bitmap under = cells.bitmap(box_at(view.origin, {width << level, height << level}));
      std::vector<ColourMix> mixes(width * height);
      for (int64_t y = 0; y < under.size().height; ++y) {
        for (int64_t x = 0; x < under.size().width; ++x) {
          const int state = under.state({x, y});
          mixes[(y >> level) * width + (x >> level)].add(palette[state], state != 0 ? 1 : 0);
        }
      }
      const std::vector<uint32_t> colours = view.image->colours();
      int worst = 0;
      for (size_t i = 0; i < mixes.size(); ++i) {
        for (int shift = 0; shift < 24 && mixes[i].weight() > 0; shift += 8) {
          worst = std::max(worst, std::abs(static_cast<uint8_t>(colours[i] >> shift) -
                                           static_cast<uint8_t>(mixes[i].mean() >> shift)));
        }
      }
      EXPECT_LE(worst, level == 0 ? 0 : 3) << "level " << level;
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Engine, Families, testing::Range(size_t{0}, engines_under_test().size()),
                         engine_name);

}  // namespace
}  // namespace warplife
