// Verifying, timing and racing an engine that is not dense.
#include "core/measure/sprint.hpp"

#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/contest.hpp"
#include "core/measure/scratch.hpp"
#include "tests/measure/fake_engine.hpp"
#include "tests/measure/fake_tiles.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::measure {
namespace {

using testing::HasSubstr;

// Its first slice seems to take 100 s, as if the machine had been busy with something else.
class Starved final : public Universe {
 public:
  explicit Starved(std::unique_ptr<Universe> inner) : inner_(std::move(inner)) {}

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override {
    inner_->advance(at_most, budget, stop, done);
    done.elapsed += std::exchange(stall_, {});
  }

  Box area() const override { return inner_->area(); }
  Extent extent() const override { return inner_->extent(); }
  View view(const Box& box, int level) const override { return inner_->view(box, level); }
  Cells read(const Box& box) const override { return inner_->read(box); }
  Snapshot snapshot(const Box& box) const override { return inner_->snapshot(box); }
  void paste(const Cells& cells, Blend blend) override { inner_->paste(cells, blend); }
  void fill(const Box& box, Soup soup) override { inner_->fill(box, soup); }
  void clear(const Box& coming) override { inner_->clear(coming); }

 private:
  std::unique_ptr<Universe> inner_;
  Seconds stall_{100};
};

class Sprint : public testing::Test, public FakeBench {
 protected:
  Sprint() { settings.batch = Seconds(0.002); }

  static Cells gliders(const Int& apart) {
    const Cells one(picture(".o./..o/ooo"));
    return one.blended(one.moved({apart, 0}), Blend::add);
  }

  Sprints on_gliders(const EngineInfo& info) const {
    const Specimen specimen = cells_specimen({{}, Edges::open}, gliders(10), info, settings);
    return time_sprints(info, specimen, settings, {}).value();
  }

  Measurement raced(const EngineInfo& info, const World& board) const {
    return race({info}, board, settings, {}, {}).results.at(0);
  }

  std::shared_ptr<TileLog> log = std::make_shared<TileLog>();
  EngineInfo tiles = fake_tiles(log);
  const Fake on_gpu{.name = "running", .is_gpu = true};
  EngineTable engines = for_life(cpu::engines());
  EngineInfo hashlife = find_engine(engines, "hashlife");
};

TEST_F(Sprint, AnEngineThatRunsAnotherRuleIsCaught) {
  EngineInfo wrong = hashlife;
  wrong.universe = [&](BoardSpec spec, const EngineOptions& options) {
    spec.rule = parse_rule("B36/S23");
    return hashlife.universe(spec, options);
  };
  for (const BoardSpec& spec : {BoardSpec{{1, 1}}, {{64, 2}}, {{1024, 512}}, {{}, Edges::open}}) {
    Scratch scratch(hashlife, spec, settings);
    ASSERT_TRUE(scratch.prepare({}));
    EXPECT_FALSE(scratch.findings().mismatch || scratch.findings().obstacle) << whole(spec.size);
  }
  for (const Edges edges : {Edges::torus, Edges::open}) {
    const Measurement result = Scratch(wrong, {{64, 64}, edges}, settings).sample({}).value();
    EXPECT_EQ(std::popcount(result.mismatch.value().neighbourhood), 6);
    EXPECT_FALSE(result.timing);
  }
}

TEST_F(Sprint, EachOneStartsColdInLittleMemoryAndNoneGoesBeyondTheLongest) {
  std::vector<std::optional<uint64_t>> budgets;
  EngineInfo watched = hashlife;
  watched.universe = [&](const BoardSpec& spec, const EngineOptions& options) {
    budgets.push_back(options.memory);
    return hashlife.universe(spec, options);
  };
  settings.batch = Seconds(60);
  settings.most_sprint_bytes = 4 << 20;
  const Timing timing = on_gliders(watched).timing;
  EXPECT_EQ(timing.generations_per_batch, power_of_two(longest_sprint_exponent));
  EXPECT_EQ(timing.batches, 5);
  EXPECT_THAT(budgets, testing::AllOf(testing::SizeIs(5), testing::Each(4 << 20)));
}

TEST_F(Sprint, TimeOffTheProcessorDoesNotCutItShort) {
  EngineInfo starved = hashlife;
  starved.universe = [&](const BoardSpec& spec, const EngineOptions& options) {
    return std::make_unique<Starved>(hashlife.universe(spec, options));
  };
  settings.batch = Seconds(6);
  const Timing timing = on_gliders(starved).timing;
  EXPECT_EQ(timing.generations_per_batch, power_of_two(longest_sprint_exponent));
}

TEST_F(Sprint, OneThatDoesNotLeapGoesASetDistanceOrWholePassesForASetTime) {
  const Sprints far = on_gliders(tiles);
  EXPECT_EQ(far.timing.generations_per_batch, longest_stepped_sprint);
  EXPECT_NEAR(far.timing.median.count(), 11e-9, 1e-15);
  EXPECT_EQ(std::get<TileCounts>(far.counts).awake, 10);
  EXPECT_EQ(log->made, settings.batches);

  settings.batch = Seconds(0.001);
  const Int near = raced(tiles, world(SoupBoard{{{256, 256}}})).timing->generations_per_batch;
  EXPECT_LT(near, longest_stepped_sprint / 2);
  EXPECT_EQ(near % FakeTiles::pass, 0);
}

TEST_F(Sprint, ItIsOfTheWholeBoardAtItsGeneration) {
  for (const Edges edges : {Edges::torus, Edges::open}) {
    World board = world(SoupBoard{{{1024, 64}, edges}});
    board.advance(7);
    for (const EngineInfo& info : {hashlife, tiles}) {
      EXPECT_EQ(specimen_of(board, info, settings).fresh()->read(board.area()),
                board.read(board.area()));
      const Measurement result = raced(info, board);
      EXPECT_EQ(result.generation, 7);
      EXPECT_TRUE(result.timing && !result.crop && !result.dense());
    }
  }
}

TEST_F(Sprint, ABoardBeyondALimitGetsTheReasonAndNoFigure) {
  const World crowded = world(SoupBoard{{{256, 256}}});
  const World wide = world(Pattern{.cells = gliders(200), .grid = Grid{{512, 512}}});
  settings.most_sprint_population = 5000;
  const Measurement refused = raced(hashlife, crowded);
  EXPECT_EQ(refused.obstacle, "too crowded to time: over 5,000 alive");
  EXPECT_FALSE(refused.timing);
  EXPECT_TRUE(raced(hashlife, wide).timing);
  EXPECT_TRUE(raced(tiles, crowded).timing) << "only a tree is slow to make";
  const World tree(engines, {"hashlife"}, SoupBoard{{{256, 256}}});
  EXPECT_THAT(raced(tiles, tree).obstacle.value(), HasSubstr("too crowded"));

  settings.most_cells_through_host = 64;
  for (const EngineInfo& info : {hashlife, tiles}) {
    EXPECT_EQ(raced(info, wide).obstacle, "too large to copy: over 64 cells");
  }
}

TEST_F(Sprint, ABoardOfTilesIsAsLargeAsItsTilesAndNotItsBounds) {
  const EngineTable table{tiles};
  const World board(table, {"tiles"}, Pattern{.cells = gliders(1'000'000)});
  settings.most_cells_through_host = 10 * FakeTiles::side * FakeTiles::side;
  EXPECT_TRUE(raced(hashlife, board).timing);
  --*settings.most_cells_through_host;
  EXPECT_THAT(raced(hashlife, board).obstacle.value(), HasSubstr("too large"));
}

TEST_F(Sprint, ABoardOnTheGpuIsCopiedThereWithinHalfOfItsFreeMemory) {
  const World board = world(SoupBoard{{{128, 128}}}, on_gpu);
  settings.most_cells_through_host = settings.most_sprint_population = 1;
  settings.most_sprint_bytes = 1;
  const Specimen specimen = specimen_of(board, tiles, settings);
  EXPECT_EQ(time_sprints(tiles, specimen, settings, {}).value().timing.batches, 5);
  EXPECT_EQ(log->copies, 5);
  EXPECT_EQ(log->pastes, 0);
  EXPECT_EQ(log->budget, fake_gpu_bytes / 2);

  settings.most_cells_within_gpu = 1000;
  EXPECT_THROW(specimen_of(board, tiles, settings), Error);
}

TEST_F(Sprint, ABoardThatMovesOnIsCopiedOnceAndAtOnce) {
  World board = world(Pattern{.cells = gliders(10), .grid = Grid{{64, 64}}}, on_gpu);
  settings.board_moves_on = true;
  const Specimen specimen = specimen_of(board, tiles, settings);
  board.fill(board.area(), no_cells);
  const Sprints sprints = time_sprints(tiles, specimen, settings, {}).value();
  EXPECT_EQ(std::get<TileCounts>(sprints.counts).awake, 10);
  EXPECT_EQ(sprints.timing.batches, 1);
  EXPECT_EQ(log->made, 1);
}

TEST_F(Sprint, ABenchMakesItsSoupInTheEngine) {
  const Report report = sweep({tiles}, {.sizes = {{64, 64}}}, settings, {}, {});
  EXPECT_TRUE(report.results.at(0).timing);
  EXPECT_EQ(log->fills, settings.batches);
  EXPECT_EQ(log->pastes, 1) << "the cells that it is verified on";
}

TEST_F(Sprint, ARaceFromATreeGivesDenseEnginesTheBoardThatTheyWouldNeed) {
  const World tree(engines, {"hashlife"},
                   Pattern{.cells = gliders(500).moved({power_of_two(90), -7})});
  std::vector<LiveCells> seen;
  const Fake watcher{.after = [&](Engine& e, Advanced&) { seen.push_back(e.live_cells()); }};
  const Report report = race({row(watcher), hashlife}, tree, settings, {}, {});
  ASSERT_EQ(report.results.size(), 2);
  EXPECT_EQ(report.results[0].spec, (BoardSpec{{768, 320}, Edges::open}));
  EXPECT_EQ(seen.back().population, 10);
  EXPECT_EQ(seen.back().bounds.size(), (Size{503, 3}));
  EXPECT_EQ(report.results[1].method, Method::sprints);
  EXPECT_TRUE(speed_up(report.results[1], report.results, "fake"));
}

TEST_F(Sprint, ARaceSaysWhyAnEngineCannotHoldTheCells) {
  const World tree(engines, {"hashlife"}, Pattern{.cells = gliders(power_of_two(200))});
  const Report wide = race(engines, tree, settings, {}, {});
  EXPECT_THAT(wide.results.at(1).obstacle.value(), HasSubstr("cells across"));
  EXPECT_TRUE(wide.results.at(2).timing);

  const Report odd = race({hashlife}, world(SoupBoard{{{100, 64}}}), settings, {}, {});
  EXPECT_THAT(odd.results.at(0).obstacle.value(), HasSubstr("powers of two"));
}

}  // namespace
}  // namespace warplife::measure
