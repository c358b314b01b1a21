// `sparse`, on patterns made to catch a sleeper out.
#include <random>

#include "core/base/error.hpp"
#include "cpu/engines.hpp"
#include "gpu/kernels/sparse/pool.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife {
namespace {

// On the plane, tiles meet at its multiples.
constexpr int64_t side = gpu::sparse::tile_side;
constexpr int64_t pass = gpu::sparse::pass_generations;

const Cells block(picture("oo/oo"));
const Cells blinker(picture("ooo"));
const Cells glider(picture(".o./..o/ooo"));  // To the south-east.
const Cells mold(picture("...oo./..o..o/o..o.o/....o./o.oo../.o...."));
const Cells octagon(
    picture("...oo.../..o..o../.o....o./o......o/o......o/.o....o./..o..o../...oo..."));
const Cells pentadecathlon(picture("..o....o../oo.oooo.oo/..o....o.."));
const Cells pulsar(
    picture("..ooo...ooo../............./o....o.o....o/o....o.o....o/o....o.o....o/..ooo...ooo../"
            "............./..ooo...ooo../o....o.o....o/o....o.o....o/o....o.o....o/............./"
            "..ooo...ooo.."));

Cells both(const Cells& a, const Cells& b) { return a.blended(b, Blend::add); }

// The same board on `sparse` and on `cpu-simd`.
class Twins {
 public:
  explicit Twins(const Start& start, const EngineOptions& options = {})
      : tiled(engines_under_test(), {"sparse", options}, start),
        dense(reference_, {"cpu-simd", {.threads = 1}}, start) {}
  explicit Twins(const Cells& cells) : Twins(Pattern{.cells = cells}) {}

  testing::AssertionResult agree_after(int64_t generations) {
    tiled.advance(generations);
    dense.advance(tiled.generation() - dense.generation());
    if (tiled.extent() == dense.extent() && tiled.pattern() == dense.pattern()) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << name_of(tiled.spec()) << " at " << tiled.generation()
                                       << ": " << tiled.extent() << " and not " << dense.extent();
  }

  void paste(const Cells& cells, Blend blend) {
    tiled.paste(cells, blend);
    dense.paste(cells, blend);
  }

  TileCounts counts() const { return std::get<TileCounts>(tiled.universe().counts()); }

 private:
  EngineTable reference_ = cpu::engines();

 public:
  World tiled;
  World dense;
};

class Sparse : public NeedsGpu {};

TEST_F(Sparse, AshSleepsAndCanStillBeReadAtAnyGeneration) {
  // Every other generation, the blinker reaches into a tile that is empty at each pass.
  Twins twins(both(both(blinker.moved({50, side - 1}), block.moved({-1, -1})),
                   pulsar.moved({2 * side - 6, side - 6})));
  ASSERT_TRUE(twins.agree_after(8 * pass));
  EXPECT_EQ(twins.counts().awake, 0);
  EXPECT_EQ(twins.counts().asleep, 8);
  for (const int generations : {1, 1, 3, 7, 5, 13, 1000}) {
    ASSERT_TRUE(twins.agree_after(generations));
    EXPECT_EQ(twins.counts().awake, 0);
  }
  twins.tiled.advance(power_of_two(100));
  twins.dense.advance(modulo(power_of_two(100), 6));
  EXPECT_EQ(twins.tiled.pattern().cells, twins.dense.pattern().cells);
}

TEST_F(Sparse, AGliderWakesTheTileWhoseCornerItReaches) {
  for (int64_t delay = 0; delay < 3; ++delay) {
    Cells cells = both(glider.moved({-30 - delay, -30 - delay}), block.moved({1, 0}));
    for (int quarter = 0; quarter < 4; ++quarter) {
      Twins twins(cells);
      ASSERT_TRUE(twins.agree_after(200)) << delay << ' ' << quarter;
      cells = cells.crop(centred({100, 100})).turned(Turn::clockwise);
    }
  }
}

// What happens as far off as it can and still arrive within a pass, from each side.
TEST_F(Sparse, TheSpeedOfLightWakesASleeper) {
  const Cells ship(picture(".o/.o/o./o.").turned(Turn::flip_x));
  for (int64_t offset = 0; offset < pass; ++offset) {
    Cells cells = ship.moved({-40 - offset, -2});
    for (int quarter = 0; quarter < 4; ++quarter) {
      Twins twins(Pattern{.cells = cells, .rule = parse_rule("B2/S")});
      ASSERT_TRUE(twins.agree_after(5 * pass)) << offset << ' ' << quarter;
      cells = cells.crop(centred({200, 200})).turned(Turn::clockwise);
    }
  }
}

TEST_F(Sparse, OtherPeriodsAcrossASeamStayExact) {
  for (const auto& [cells, period] : {std::pair{mold, 4}, {octagon, 5}, {pentadecathlon, 15}}) {
    ASSERT_EQ(oracle_on_plane(cells, Rule(), period), cells);
    for (const Point corner : {Point{-3, 40}, {40, -2}, {-4, -2}, {0, 0}}) {
      Twins twins(cells.moved(corner));
      for (const int generations : {61, 59, 7}) ASSERT_TRUE(twins.agree_after(generations));
      EXPECT_EQ(twins.counts().awake == 0, pass % period == 0);
    }
  }
}

TEST_F(Sparse, ItsModelCountsTheTilesThatWereComputed) {
  Twins twins(pentadecathlon.moved({50, 50}));
  ASSERT_TRUE(twins.agree_after(5 * pass));
  const Workload spent = twins.counts().spent;
  EXPECT_EQ(spent.launches, 5);
  // The first pass has the eight neighbours too.
  EXPECT_DOUBLE_EQ(spent.operations, (9 + 4) * side * side * pass * 7.5 / 32);
}

TEST_F(Sparse, AnEditWakesAsh) {
  for (const int phase : {0, 5}) {
    for (const Blend blend : {Blend::add, Blend::toggle, Blend::erase, Blend::copy}) {
      Twins twins(both(blinker.moved({side - 1, 20}), block.moved({side + 3, 21})));
      ASSERT_TRUE(twins.agree_after(3 * pass + phase));
      ASSERT_EQ(twins.counts().awake, 0);
      twins.paste(Cells(picture("oo/.o"), {side - 1, 20}), blend);
      ASSERT_TRUE(twins.agree_after(0));
      ASSERT_TRUE(twins.agree_after(41));
    }
  }
}

TEST_F(Sparse, BoardsOfAwkwardSizes) {
  const std::array<int64_t, 9> lengths = {1, 5, 12, side, side + 1, side + 11, side + 12, 207, 211};
  for (size_t i = 0; i < lengths.size(); ++i) {
    for (const Edges edges : {Edges::torus, Edges::dead}) {
      for (const Size size : {Size{lengths[i], lengths[i]}, {lengths[i], lengths[(i + 4) % 9]}}) {
        const Rule rule = i % 2 == 0 ? Rule() : parse_rule("B36/S125");
        Twins twins(SoupBoard{{size, edges, rule}, {0.4, i}});
        for (const int generations : {0, 25, 23}) ASSERT_TRUE(twins.agree_after(generations));
      }
    }
  }
}

TEST_F(Sparse, AGliderWakesTilesOverATorussSeams) {
  for (const Size size : {Size{2 * side + 3, 2 * side + 13}, {2 * side + 14, 2 * side + 1}}) {
    const Rect board = centred(size);
    Cells cells = both(glider.moved({board.right() - 25, board.bottom() - 25}),
                       block.moved(board.corner() + Point{22, 21}));
    for (int half = 0; half < 2; ++half) {
      Twins twins(Pattern{.cells = cells, .grid = Grid{size}});
      ASSERT_TRUE(twins.agree_after(250));
      cells = cells.crop(board).turned(Turn::flip_x).turned(Turn::flip_y);
    }
  }
}

TEST_F(Sparse, EveryKindOfRule) {
  for (const Rule& rule :
       {parse_rule("B3678/S34678"), parse_rule("B3/S2-i34q"), lopsided_rule(3)}) {
    const Cells cells(soup_bitmap({30, 20}, {0.5}), {-15, -10});
    Twins twins(Pattern{.cells = cells, .rule = rule});
    ASSERT_TRUE(twins.agree_after(27));
  }
}

TEST_F(Sparse, MemoryIsByTilesAndAGliderLeavesNoneBehind) {
  const Place far{int64_t{1} << 35, -(int64_t{1} << 33)};
  const Cells cells = both(glider, blinker.moved(far));
  World world(engines_under_test(), {"sparse"}, Pattern{.cells = cells});
  const auto counts = [&] { return std::get<TileCounts>(world.universe().counts()); };
  const uint64_t bytes = counts().bytes;
  world.advance(40 * side);
  EXPECT_EQ(world.pattern().cells,
            both(glider.moved({10 * side, 10 * side}), blinker.moved(far)).trimmed());
  EXPECT_EQ(counts().bytes, bytes);
  EXPECT_LE(counts().asleep, 2);

  // The pool follows the pattern, as long as that is narrow enough.
  const Cells beyond = block.moved({3 * (int64_t{1} << 35), 0});
  EXPECT_THROW(world.paste(beyond), OutOfMemory);
  world.fill(Box{0, 0, 20 * side, 20 * side}, no_cells);
  world.paste(beyond.moved({-9, 0}));
  world.advance(2);
  EXPECT_EQ(world.pattern().cells, both(blinker.moved(far), beyond.moved({-9, 0})).trimmed());
}

// It fills the plane at the speed of light.
Pattern explosion() { return {.cells = block, .rule = parse_rule("B12/S012")}; }

TEST_F(Sparse, APoolGrowsAndShrinks) {
  Twins twins(explosion());
  const int64_t at_first = twins.counts().capacity;
  while (twins.counts().capacity <= 4 * at_first) ASSERT_TRUE(twins.agree_after(side + 3));
  twins.paste(Cells::dead(twins.dense.extent().bounds), Blend::copy);
  EXPECT_EQ(twins.counts().capacity, at_first);
  EXPECT_EQ(twins.tiled.extent(), Extent{});
}

TEST_F(Sparse, AFullPoolStopsAtAnExactGeneration) {
  for (const int step : {5, 17, 1000}) {
    Twins twins(explosion(), {.memory = 100'000});
    const auto run_on = [&] {
      for (;;) twins.tiled.advance(step);
    };
    EXPECT_THROW(run_on(), OutOfMemory);
    EXPECT_GT(twins.tiled.generation(), side);
    ASSERT_TRUE(twins.agree_after(0));
    EXPECT_THROW(run_on(), OutOfMemory);
    EXPECT_THROW(twins.tiled.fill(Box{1000, 0, 1000, 1000}, {0.5}), OutOfMemory);
    ASSERT_TRUE(twins.agree_after(0));

    twins.paste(Cells::dead(twins.dense.extent().bounds.moved({9, 0})), Blend::copy);
    ASSERT_TRUE(twins.agree_after(13));
  }
}

TEST_F(Sparse, TakesAndGivesBoardsWithinTheGpu) {
  for (const Edges edges : {Edges::torus, Edges::open}) {
    Twins twins(SoupBoard{{{2 * side + 5, 150}, edges}, {0.3}});
    for (const char* engine : {"sparse", "fused", "sparse", "tiled", "sparse"}) {
      ASSERT_TRUE(twins.agree_after(7));
      twins.tiled.switch_engine({engine});
      ASSERT_TRUE(twins.agree_after(0)) << engine;
    }
  }
}

TEST_F(Sparse, ViewsShowThePresentGeneration) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  Cells cells;
  for (int i = 0; i < 12; ++i) {
    const auto coordinate = [&] { return static_cast<int64_t>(random() % 3000) - 1500; };
    const Point corner{coordinate(), coordinate()};
    cells = both(cells, Cells(soup_bitmap({40, 30}, {0.4, random()}), corner));
  }
  Twins twins(cells);
  ASSERT_TRUE(twins.agree_after(17));
  const Cells now = twins.dense.pattern().cells;
  for (const int level : {3, 6, 9, 13}) {
    EXPECT_TRUE(view_shows(twins.tiled.view(now.frame(), level), now.frame(), now)) << level;
  }
}

}  // namespace
}  // namespace warplife
