// The engines for Larger than Life, where their methods change and their pieces meet.
#include <random>
#include <ranges>

#include "core/life/ranged.hpp"
#include "core/measure/reference.hpp"
#include "cpu/simd/targets.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

std::vector<Rect> square(int range) { return {Rect{0, 0, 1, 1}.grown(range)}; }

std::vector<Rect> diamond(int range) {
  std::vector<Rect> rows;
  for (int y = -range; y <= range; ++y) {
    const int reach = range - std::abs(y);
    rows.push_back({-reach, y, 2 * reach + 1, 1});
  }
  return rows;
}

std::vector<Rect> chequers(int range) {
  std::vector<Rect> cells;
  for (int y = -range; y <= range; ++y) {
    for (int x = -range + (y + range) % 2; x <= range; x += 2) cells.push_back({x, y, 1, 1});
  }
  return cells;
}

// Outcomes are random, and the same for `run` totals in a row. With 1, any wrong total shows.
Rule random_rule(int range, std::vector<Rect> neighbourhood, int states = 2, int64_t run = 1) {
  Ranged rule{.range = range, .states = states, .neighbourhood = std::move(neighbourhood)};
  int64_t cells = 0;
  for (const Rect part : rule.neighbourhood) cells += part.size().cells();
  std::mt19937 random(range);
  for (std::vector<bool>* outcomes : {&rule.birth, &rule.survival}) {
    while (std::ssize(*outcomes) < cells) outcomes->insert(outcomes->end(), run, random() % 2 == 0);
    outcomes->resize(cells);
  }
  rule.birth.front() = false;
  rule.text = "range " + std::to_string(range);
  return Rule(std::move(rule));
}

std::vector<size_t> rows_for_ranged() {
  std::vector<size_t> rows;
  for (size_t row = 0; row < engines_under_test().size(); ++row) {
    if (engines_under_test()[row].rules == RuleSupport::ranged) rows.push_back(row);
  }
  return rows;
}

class RangedRules : public testing::TestWithParam<size_t> {
 protected:
  const EngineInfo& info = engines_under_test()[GetParam()];

  void SetUp() override {
    if (const auto reason = info.processor.unavailable()) GTEST_SKIP() << *reason;
  }

  void check(const BoardSpec& spec, Bitmap cells, int generations = 1) const {
    const auto engine = make_engine(info, spec, {.threads = 3});
    engine->write({}, cells);
    engine->advance(generations, {});
    const measure::Reference reference(spec.rule, engine->edges());
    for (int done = 0; done < generations; ++done) cells = reference.next(cells, done % 2 != 0);
    EXPECT_EQ(engine->read(whole(spec.size)), cells) << name_of(spec);
    EXPECT_EQ(engine->live_cells(), cells.live_cells()) << name_of(spec);
  }

  void check(Size size, const Rule& rule, Edges edges = Edges::torus) const {
    check({size, edges, rule}, soup_for(rule, size, size.cells()));
  }
};

TEST_P(RangedRules, WidthsAroundWordsWarpsAndStrips) {
  for (const int64_t width : {31, 33, 64, 960, 961, 8193}) {
    for (const Edges edges : {Edges::torus, Edges::dead}) {
      check({width, 6}, random_rule(2, square(2)), edges);
      if (width < 1000) check({width, 3}, random_rule(3, diamond(3), 3), edges);
    }
  }
}

// Windows come to span more words, and after 63 totals outgrow both 16 bits and shared memory.
TEST_P(RangedRules, RangesWhereTheMethodChanges) {
  for (const int range : {1, 15, 16, 31, 32, 33, 63, 64}) {
    check({150, 45}, random_rule(range, square(range)));
    check({150, 45}, random_rule(range, square(range), 7, range * range / 3 + 1), Edges::dead);
  }
}

TEST_P(RangedRules, TheLongestRangeOnASmallBoard) {
  constexpr int range = Ranged::longest_range;
  check({70, 37}, random_rule(range, square(range), 256, 31));
  check({70, 37}, random_rule(range, square(range), 2, 100'003), Edges::dead);
  check({35, 3}, random_rule(range, diamond(range), 2, 31));
}

// With dead edges, the totals of a full board run up to the most there can be.
TEST_P(RangedRules, FullBoards) {
  for (const int range : {63, 64}) {
    check({{131, 131}, Edges::dead, random_rule(range, square(range), 2, 1000)},
          soup_bitmap({131, 131}, {1}));
  }
}

TEST_P(RangedRules, OtherNeighbourhoods) {
  for (const Edges edges : {Edges::torus, Edges::dead}) {
    check({75, 12}, random_rule(40, diamond(40), 4, 90), edges);
    check({40, 9}, random_rule(12, chequers(12)), edges);
    check({70, 30}, random_rule(35, {{-35, 0, 37, 9}}), edges);
  }
}

TEST_P(RangedRules, BandsOfSeveralThreads) { check({400, 251}, random_rule(5, square(5), 3)); }

// Around it, no cell need be computed, and none may be left over from two generations before.
TEST_P(RangedRules, ASmallPatternOnALargeBoard) {
  const Rule rule = random_rule(3, square(3), 3, 5);
  for (const Point corner : {Point{50, 20}, {4, 20}, {50, 33}}) {
    Bitmap cells({110, 45}, rule.planes());
    cells.paste(corner, soup_for(rule, {9, 8}, 1));
    cells.set_state({corner.x + 30, 4}, 2);
    for (const int generations : {2, 5}) {
      check({cells.size(), Edges::torus, rule}, cells, generations);
    }
  }
}

TEST_P(RangedRules, EveryInstructionSet) {
  if (info.processor.is_gpu) GTEST_SKIP() << "it has one";
  const std::vector<std::string> targets = cpu::simd::targets();
  for (const std::string& target : targets | std::views::reverse) {
    SCOPED_TRACE(target);
    cpu::simd::choose_target(target);
    for (const int width : {7, 13, 27, 101}) check({width, 20}, random_rule(5, square(5), 256, 17));
    check({101, 20}, random_rule(70, square(70), 3, 3000), Edges::dead);
    check({101, 5}, random_rule(12, chequers(12)));
  }
}

TEST_P(RangedRules, LargeBoardsOnARealGpu) {
  if (!info.processor.is_gpu || on_the_shim()) GTEST_SKIP() << "it is too slow";
  for (const BoardSpec& spec : {
           BoardSpec{{70001, 66003}, Edges::torus, random_rule(5, square(5))},
           BoardSpec{{9001, 8003}, Edges::dead, random_rule(500, square(500), 3, 31)},
           BoardSpec{{150, 600001}, Edges::torus, random_rule(16, square(16))},
           BoardSpec{{30001, 30003}, Edges::torus, random_rule(7, diamond(7), 5)},
       }) {
    expect_verified(info, spec);
  }
}

INSTANTIATE_TEST_SUITE_P(Engine, RangedRules, testing::ValuesIn(rows_for_ranged()), engine_name);

}  // namespace
}  // namespace warplife
