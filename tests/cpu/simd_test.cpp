// What is particular to cpu-simd and cpu-planes: their instruction sets, circuit, tiles and
// threads.
#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "core/base/error.hpp"
#include "cpu/engines.hpp"
#include "cpu/simd/targets.hpp"
#include "cpu/simd/tiling.hpp"
#include "tests/support/delayed_stop.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::cpu {
namespace {

constexpr std::array all_edges = {Edges::torus, Edges::dead, Edges::clamp};

EngineInfo simd_row() { return find_engine(engines(), "cpu-simd"); }

std::unique_ptr<Engine> engine_with(const Bitmap& cells, Edges edges, const Rule& rule = {},
                                    int threads = 1) {
  const EngineInfo row = rule.plain() ? simd_row() : find_engine(engines(), "cpu-planes");
  auto engine = make_engine(row, {cells.size(), edges, rule}, {.threads = threads});
  engine->write({}, cells);
  return engine;
}

class Simd : public testing::Test {
 protected:
  void TearDown() override { simd::choose_target(simd::targets().front()); }

  static void expect_exact_on_every_target(const Bitmap& start, Edges edges, const Rule& rule,
                                           int generations, int threads = 1) {
    expect_on_every_target(oracle(start, edges, rule, generations), start, edges, rule, generations,
                           threads);
  }

  static void expect_on_every_target(const Bitmap& expected, const Bitmap& start, Edges edges,
                                     const Rule& rule, int generations, int threads = 1) {
    for (const std::string& target : simd::targets()) {
      simd::choose_target(target);
      const auto engine = engine_with(start, edges, rule, threads);
      ASSERT_EQ(engine->advance(generations, {}).generations, generations);
      EXPECT_TRUE(engine->read(whole(start.size())) == expected)
          << target << ", " << whole(start.size()) << ", " << to_string(edges) << ", "
          << generations << " generations";
      EXPECT_EQ(engine->live_cells(), expected.live_cells());
    }
  }
};

// Every arrangement of 3x4 cells, each in a 3x4 box of its own, `offset` rows down the board.
Bitmap every_pair_neighbourhood(int offset) {
  Bitmap board({3 * 64, 4 * 64 + offset});
  for (int cells = 0; cells < 4096; ++cells) {
    for (int bit = 0; bit < 12; ++bit) {
      board.set({cells % 64 * 3 + bit % 3, cells / 64 * 4 + bit / 3 + offset},
                (cells >> bit & 1) != 0);
    }
  }
  return board;
}

Rule random_rule(std::mt19937_64& random) {
  Rule::Table table;
  for (uint64_t& word : table) word = random();
  table[0] &= ~uint64_t{1};
  return Rule(table);
}

TEST_F(Simd, RunsTheChosenTargetAndRefusesOthers) {
  EXPECT_EQ(simd::current_target(), simd::targets().front());
  for (const std::string& target : simd::targets()) {
    simd::choose_target(target);
    EXPECT_EQ(simd::current_target(), target);
  }
  EXPECT_THROW(simd::choose_target("abacus"), Error);
}

TEST_F(Simd, VariantsCoverEveryTargetOnAllThreadsAndOnOne) {
  const Bitmap start = soup_bitmap({1024, 1024}, {});
  const Bitmap expected = oracle(start, Edges::torus, {}, 1);
  std::vector<std::string> wanted;
  for (const std::string& target : simd::targets()) {
    if (!wanted.empty()) wanted.push_back("cpu-simd " + target + ", 2 threads");
    wanted.push_back("cpu-simd " + target + ", 1 thread");
  }
  std::vector<std::string> names;
  for (const EngineInfo& info : simd_variants(start.size(), {.threads = 8})) {
    names.push_back(info.name);
    const auto engine = make_engine(info, {start.size()});
    engine->write({}, start);
    engine->advance(1, {});
    EXPECT_TRUE(engine->read(whole(start.size())) == expected) << info.name;
  }
  EXPECT_EQ(names, wanted);
  EXPECT_EQ(simd_variants({64, 64}, {.threads = 8}).size(), simd::targets().size() - 1);
}

// At one of the two offsets, a box's middle rows are the pair that shares gates.
TEST_F(Simd, CircuitIsRightForAll4096NeighbourhoodsOfAPair) {
  for (const int offset : {0, 1}) {
    expect_exact_on_every_target(every_pair_neighbourhood(offset), Edges::dead, {}, 1);
  }
}

TEST_F(Simd, ProgramsAreRightForEveryNeighbourhood) {
  std::mt19937_64 random(1);
  std::vector<Rule> rules = {Rule(LifeLike{}), Rule(LifeLike{0x1FE, 0x1FF}),
                             Rule(LifeLike{0, 0x1FF})};
  for (int count = 0; count < 8; ++count) {
    rules.emplace_back(
        LifeLike{static_cast<uint16_t>(random() & 0x1FE), static_cast<uint16_t>(random() & 0x1FF)});
    rules.push_back(random_rule(random));
  }
  const Bitmap board = every_pair_neighbourhood(0);
  for (const Rule& rule : rules) expect_exact_on_every_target(board, Edges::dead, rule, 1);
}

TEST_F(Simd, IsExactAroundTheBordersOfBytesHalosAndTiles) {
  std::mt19937_64 random(2);
  const Rule lopsided = random_rule(random);
  for (const int64_t width : {1, 2, 7, 15, 16, 17, 31, 64, 65, 479, 480, 481, 495, 496, 497, 961}) {
    for (const int64_t height : {1, 2, 15, 17, 33}) {
      for (const Edges edges : all_edges) {
        // A chaotic rule keeps a small board alive, so that every generation is a test.
        expect_exact_on_every_target(soup_bitmap({width, height}, {0.5, random()}), edges, lopsided,
                                     16 + random() % 4);
      }
    }
  }
}

// Rings that go round the torus, borders on the seams between sheets, and several shapes at once.
TEST_F(Simd, IsExactOnTilesOfSeveralSheets) {
  std::mt19937_64 random(7);
  const Rule high_life(LifeLike{0b1001000, 0b1100});
  for (const int64_t width : {512, 992, 993, 1008, 1024, 1520, 2048, 4064, 4096, 8700}) {
    for (const Edges edges : all_edges) {
      const Bitmap start = soup_bitmap({width, 70}, {0.4, random()});
      const Rule rule = random() % 2 == 0 ? high_life : Rule();
      // The oracle would be slow.
      const auto plain = make_engine(find_engine(engines(), "cpu-array"),
                                     {start.size(), edges, rule}, {.threads = 1});
      plain->write({}, start);
      plain->advance(17, {});
      expect_on_every_target(plain->read(whole(start.size())), start, edges, rule, 17);
    }
  }
}

TEST_F(Simd, IsExactForEveryDepthOfPass) {
  for (int generations = 1; generations <= simd::pass_depth + 1; ++generations) {
    for (const Edges edges : all_edges) {
      expect_exact_on_every_target(soup_bitmap({70, 150}, {0.4, 3}), edges, {}, generations);
    }
  }
}

TEST_F(Simd, PlanesBornOnTwoIsRightForEveryNeighbourhood) {
  Bitmap start({3 * 64, 4 * 64}, 2);
  start.paste({}, every_pair_neighbourhood(0));
  expect_exact_on_every_target(start, Edges::dead, sample_rule("brain"), 1);
}

TEST_F(Simd, PlanesAgeCellsThroughAnyNumberOfStatesInAnyDepthOfPass) {
  std::mt19937_64 random(5);
  const std::array bases = {Rule(LifeLike{0b100, 0}), Rule(), Rule(LifeLike{0b110, 0b111000}),
                            random_rule(random)};
  int generations = 0;
  for (const int states : {3, 4, 5, 6, 7, 8, 9, 17, 129, 256}) {
    for (const Rule& base : bases) {
      const Rule rule = Rule::generations(base, states);
      expect_exact_on_every_target(soup_for(rule, {23, 37}, states), all_edges[random() % 3], rule,
                                   1 + generations++ % (simd::pass_depth + 2));
    }
  }
}

TEST_F(Simd, PlanesAreExactAcrossTheSeamsOfTilesStacksAndThreads) {
  for (const auto& [name, edges] :
       {std::pair{"brain", Edges::torus}, {"star wars", Edges::clamp}, {"21 ages", Edges::dead}}) {
    const Rule& rule = sample_rule(name);
    const Bitmap start = soup_for(rule, {2 * simd::sheet_span + 7, 1100}, 6);
    const auto engine = engine_with(start, edges, rule, 2);
    const auto plain = make_engine(find_engine(engines(), "cpu-lookup"), engine->spec());
    plain->write({}, start);
    for (Engine* each : {engine.get(), plain.get()}) each->advance(simd::pass_depth + 1, {});
    EXPECT_TRUE(engine->read(whole(start.size())) == plain->read(whole(start.size()))) << name;
    EXPECT_EQ(engine->live_cells(), plain->live_cells());
    for (const ViewRegion region : {ViewRegion{{35, 3, 99, 500}, 1}, {{1, 1, 7, 8}, 7}}) {
      EXPECT_TRUE(engine->reduce(region)->shades() == plain->reduce(region)->shades());
      EXPECT_TRUE(engine->reduce(region)->colours() == plain->reduce(region)->colours());
    }
  }
}

TEST_F(Simd, IsExactOnSeveralThreads) {
  for (const Edges edges : all_edges) {
    expect_exact_on_every_target(soup_bitmap({1501, 1103}, {0.4, 4}), edges, {}, 17, 3);
  }
}

TEST_F(Simd, StopsOnAWholeGeneration) {
  const Bitmap start = soup_bitmap({1500, 1100}, {});
  const auto engine = engine_with(start, Edges::torus, {}, 2);
  int64_t done = 0;
  // A stop that comes before the first pass ends shows too little, so each waits longer.
  for (std::chrono::milliseconds wait(1); done == 0; wait *= 2) {
    const DelayedStop stop(wait);
    done = engine->advance(int64_t{1} << 50, stop.token()).generations;
  }

  const auto unhurried = engine_with(start, Edges::torus);
  unhurried->advance(done, {});
  EXPECT_TRUE(engine->read(whole(start.size())) == unhurried->read(whole(start.size())));
}

TEST_F(Simd, FillsCountsAndViewsABoardThatThreadsShare) {
  const Size size{4201, 2303};
  const Rect area{70, 1001, 4000, 1290};
  const auto engine = make_engine(simd_row(), {size}, {.threads = 3});
  Bitmap expected(size);
  for (const auto& [part, soup] : {std::pair(area, Soup{}), {{500, 1100, 900, 900}, {1}}}) {
    engine->fill(part, soup);
    expected.fill(part, soup);
  }
  EXPECT_TRUE(engine->read(whole(size)) == expected);
  EXPECT_EQ(engine->live_cells(), expected.live_cells());

  for (int level = 0; level <= 13; ++level) {
    const int64_t side = int64_t{1} << level;
    const Rect texels =
        intersection(Rect{67 >> level, 990 >> level, 300, 200},
                     {0, 0, divide_up(size.width, side), divide_up(size.height, side)});
    std::vector<Shade> shades;
    for (int64_t y = texels.y; y < texels.bottom(); ++y) {
      for (int64_t x = texels.x; x < texels.right(); ++x) {
        const Bitmap square = expected.crop({x * side, y * side, side, side});
        shades.push_back(shade(square.live_cells().population, level));
      }
    }
    EXPECT_TRUE(engine->reduce({texels, level})->shades() == shades) << "level " << level;
  }
}

TEST(Tiling, CoversEachCellOnce) {
  for (const Size size :
       {Size{1, 1}, {500, 500}, {2048, 99}, {4096, 4096}, {5001, 33}, {3, 9000}}) {
    for (const int threads : {1, 3, 16}) {
      const simd::Tiling tiling(size, Edges::torus, threads);
      Bitmap covered(size);
      int64_t cells = 0;
      for (int64_t stack = 0; stack < tiling.stacks(); ++stack) {
        for (const Rect tile : tiling.stack(stack).tiles) {
          covered.fill(tile, {1});
          cells += tile.size().cells();
        }
      }
      EXPECT_EQ(cells, size.cells());
      EXPECT_EQ(covered.live_cells().population, size.cells());
    }
  }
}

}  // namespace
}  // namespace warplife::cpu
