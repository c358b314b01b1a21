// Every engine for Life against the oracle, on the plane.
#include "core/base/error.hpp"
#include "core/ending/cycle.hpp"
#include "core/ending/onset.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife {
namespace {

const Place far{-power_of_two(200) + 77, power_of_two(64) - 20};
const Cells glider(picture(".o./..o/ooo"));

class OnThePlane : public testing::TestWithParam<size_t> {
 protected:
  const EngineInfo& info = engines_under_test()[GetParam()];

  void SetUp() override {
    if (const auto reason = info.processor.unavailable()) GTEST_SKIP() << *reason;
  }

  World holding(const Cells& cells, const Rule& rule = {},
                const std::optional<Grid>& grid = std::nullopt) const {
    return {engines_under_test(), {info.name}, Pattern{.cells = cells, .rule = rule, .grid = grid}};
  }
};

TEST_P(OnThePlane, OpenEdgesAreExactAnywhere) {
  const Cells start(soup_bitmap({21, 13}, {0.4, 3}), far);
  std::vector rules = {Rule(), parse_rule("B1/S012")};
  if (info.rules.runs(lopsided_rule(2))) rules.push_back(lopsided_rule(2));
  for (const Rule& rule : rules) {
    World world = holding(start, rule);
    for (const int generations : {1, 2, 4}) world.advance(generations);
    EXPECT_EQ(world.generation(), 7);
    EXPECT_EQ(world.pattern().cells, oracle_on_plane(start, rule, 7)) << to_string(rule);
  }
}

TEST_P(OnThePlane, BoundedGridsRunOrAreRefused) {
  for (const Size size : {Size{1, 1}, {2, 16}, {128, 8}, {32, 32}, {33, 20}}) {
    for (const Edges edges : bounded_edges) {
      const Bitmap start = soup_bitmap(size, {0.4, 5});
      const Cells cells(start, centred(size).corner());
      const bool refused = info.leaps ? edges != Edges::torus || size.width == 33
                                      : !info.dense() && edges == Edges::clamp;
      if (refused) {
        EXPECT_THROW(holding(cells, {}, Grid{size, edges}), Error);
        continue;
      }
      World world = holding(cells, {}, Grid{size, edges});
      world.advance(5);
      const Cells expected(oracle(start, edges, Rule(), 5), centred(size).corner());
      EXPECT_EQ(world.pattern().cells, expected.trimmed()) << name_of(world.spec());
    }
  }
}

TEST_P(OnThePlane, ACopyFindsThePeriodAndItsFirstGeneration) {
  // A row of four is a beehive from generation 2.
  const Cells cells = Cells(picture("oooo"), {-12, -3}).blended(Cells(picture("ooo")), Blend::add);
  World world = holding(cells, {}, Grid{{32, 16}});
  const Past past{
      engines_under_test(), {info.name}, std::make_shared<const Start>(world.pattern())};
  world.advance(5);
  Replica copy(world);
  const Ending ending = find_cycle(copy, {}, {}).value();
  const Onset onset = find_onset({ending}, past, {}).value();
  EXPECT_EQ(onset.ending, (Ending{.period = 2, .since = 2, .exact = true}));
  EXPECT_EQ(onset.board.cells, oracle_on_plane(cells, {}, 2));
}

TEST_P(OnThePlane, EditsTouchOnlyTheirBox) {
  for (const std::optional<Grid> grid : {std::optional<Grid>(), {Grid{{64, 32}}}}) {
    const Place origin = grid ? Place{} : far;
    const Box board = grid ? Box(centred(grid->size)) : Box{-99, -99, 500, 300}.moved(origin);
    Cells expected = glider.moved(origin);
    World world = holding(expected, {}, grid);
    uint64_t seed = 0;
    for (const Blend blend : {Blend::add, Blend::toggle, Blend::copy, Blend::erase}) {
      const Place corner = origin + Point{-50 + 17 * static_cast<int64_t>(seed), -21};
      const Cells added(soup_bitmap({290, 31}, {0.5, ++seed}), corner);
      world.paste(added, blend);
      expected = expected.blended(added, blend).crop(board);
      EXPECT_EQ(world.read(board), expected);
    }
    for (const double density : {1.0, 0.3, 0.0}) {
      const Rect area{-30 + static_cast<int64_t>(20 * density), -9, 33, 12};
      world.fill(Box(area).moved(origin), {density, 9});
      const Cells soup(soup_bitmap(area.size(), {density, 9}), origin + area.corner());
      expected = expected.blended(soup, Blend::copy);
      EXPECT_EQ(world.read(board), expected);
    }
    EXPECT_EQ(world.extent(), (Extent{expected.population(), expected.bounds()}));
  }
}

TEST_P(OnThePlane, ViewsShadeByDensity) {
  const Cells cells(soup_bitmap({150, 70}, {0.3}), far);
  const World world = holding(cells);
  for (const int level : {0, 2, 5, 7}) {
    const Box wanted = Box{40, -10, 90, 50}.moved(far);
    EXPECT_TRUE(view_shows(world.view(wanted, level), wanted, cells)) << "level " << level;
  }
  const View distant = world.view(cells.frame().grown(power_of_two(105)), 100);
  EXPECT_GT(std::ranges::max(distant.image->shades()), 0);
}

TEST_P(OnThePlane, ASnapshotKeepsItsMoment) {
  World world = holding(glider.moved(far));
  const Box area = glider.frame().grown(5).moved(far);
  const Snapshot snapshot = world.snapshot(area);
  world.advance(3);
  world.switch_engine(world.choice());
  EXPECT_EQ(snapshot.take({}), glider.moved(far).crop(area));
}

TEST_P(OnThePlane, Turns) {
  Cells expected = Cells(picture("oo..../o.oooo/.o...."), far);
  World world = holding(expected);
  for (const Turn turn : {Turn::clockwise, Turn::flip_x, Turn::transpose, Turn::anticlockwise}) {
    world.turn(turn);
    expected = expected.turned(turn);
    EXPECT_EQ(world.pattern().cells, expected);
  }
  world.advance(2);
  EXPECT_EQ(world.pattern().cells, oracle_on_plane(expected, Rule(), 2));
}

TEST_P(OnThePlane, StopsExactlyAtTheEdgeOfThePlane) {
  const Cells start = glider.moved({power_of_two(limit_exponent) - 5, 0});
  World world = holding(start);
  EXPECT_THROW(world.advance(1000), LimitReached);
  const Cells reached = world.pattern().cells;
  EXPECT_EQ(reached.bounds().right(), whole_plane().right());
  EXPECT_EQ(reached, oracle_on_plane(start, Rule(), to_int64(world.generation())));
  EXPECT_THROW(world.paste(start.moved({9, 0})), Error);
}

INSTANTIATE_TEST_SUITE_P(Engine, OnThePlane, testing::ValuesIn(rows_for_life(false)), engine_name);

}  // namespace
}  // namespace warplife
