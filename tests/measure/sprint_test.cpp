// Verifying, timing and racing an engine that is not dense.
#include "core/measure/sprint.hpp"

#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/contest.hpp"
#include "core/measure/scratch.hpp"
#include "tests/measure/fake_engine.hpp"
#include "tests/support/oracle.hpp"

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

  EngineTable engines = cpu::engines();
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
  const Timing timing =
      time_sprints(watched, {{{}, Edges::open}, gliders(10)}, settings, {}).value();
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
  const Timing timing =
      time_sprints(starved, {{{}, Edges::open}, gliders(10)}, settings, {}).value();
  EXPECT_EQ(timing.generations_per_batch, power_of_two(longest_sprint_exponent));
}

TEST_F(Sprint, ACrowdedBoardIsCroppedAndASparseOneIsNot) {
  settings.most_sprint_population = 5000;
  for (const Edges edges : {Edges::torus, Edges::open}) {
    const World crowded = world(SoupBoard{{{512, 512}, edges}});
    const Specimen part = specimen_of(crowded, settings);
    EXPECT_EQ(part.crop, (Size{128, 128}));
    EXPECT_DOUBLE_EQ(part.scale, 16);
    EXPECT_EQ(part.cells, crowded.read(centred(Size{128, 128})));
  }
  const World sparse = world(Pattern{.cells = gliders(200), .grid = Grid{{512, 512}}});
  EXPECT_EQ(specimen_of(sparse, settings).cells, gliders(200));

  settings.most_cpu_cells = 64;
  EXPECT_THROW(specimen_of(sparse, settings), Error) << "an empty crop would take no time";
}

TEST_F(Sprint, ARaceFromATreeGivesDenseEnginesTheBoardThatTheyWouldNeed) {
  const World tree(engines, {}, Pattern{.cells = gliders(500).moved({power_of_two(90), -7})});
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
  const World tree(engines, {}, Pattern{.cells = gliders(power_of_two(200))});
  const Report wide = race(engines, tree, settings, {}, {});
  EXPECT_THAT(wide.results.at(1).obstacle.value(), HasSubstr("cells across"));
  EXPECT_TRUE(wide.results.at(2).timing);

  const Report odd = race({hashlife}, world(SoupBoard{{{100, 64}}}), settings, {}, {});
  EXPECT_THAT(odd.results.at(0).obstacle.value(), HasSubstr("powers of two"));
}

}  // namespace
}  // namespace warplife::measure
