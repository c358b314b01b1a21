#include <gtest/gtest.h>

#include <random>

#include "core/base/error.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/contest.hpp"
#include "core/measure/reference.hpp"
#include "core/measure/scratch.hpp"
#include "core/measure/verify.hpp"
#include "tests/measure/fake_engine.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::measure {
namespace {

class Measure : public testing::Test, public FakeBench {};

constexpr std::array all_edges = {Edges::torus, Edges::dead, Edges::clamp};

Fake spoiling(Point cell, int64_t least_generations = 1) {
  return {.name = "wrong", .pass = 8, .after = [=](Engine& engine, Advanced& done) {
            if (done.generations >= least_generations) flip(engine, cell);
          }};
}

TEST_F(Measure, ReferenceAgreesWithTheOracle) {
  std::mt19937_64 random(1);
  const Rule lopsided =
      Rule::from_function([&](unsigned cells) { return cells != 0 && random() % 2 == 0; });
  for (const Edges edges : all_edges) {
    const Reference reference(lopsided, edges);
    for (const Size size : {Size{1, 1}, {1, 5}, {31, 2}, {62, 9}, {64, 3}, {97, 20}}) {
      const Bitmap start = soup_bitmap(size, {0.5, random()});
      EXPECT_EQ(reference.next(start), oracle(start, edges, lopsided, 1));
    }
  }
}

TEST_F(Measure, ARightEnginePassesWholeAndByWindows) {
  for (const Edges edges : all_edges) {
    for (const Size size : {Size{1, 1}, {100, 70}, {4100, 4099}, {140, 130000}, {600000, 30}}) {
      EXPECT_EQ(verify(*engine({.pass = 8}, {size, edges}), {}), std::nullopt) << whole(size);
    }
  }
}

TEST_F(Measure, AMismatchNamesTheFirstCellAndItsNeighbourhood) {
  const auto wrong = engine({.after =
                                 [](Engine& e, Advanced&) {
                                   flip(e, {0, 3});
                                   flip(e, {2, 1});
                                 }},
                            {{5, 4}, Edges::dead});
  wrong->write({}, picture(".oo../...o./...../....."));
  EXPECT_EQ(verify(*wrong, {}), (Mismatch{{2, 1}, 1, 0b110'001'000, true}));
}

TEST_F(Measure, AFaultOfWholePassesOnlyIsFound) {
  const std::optional<Mismatch> found = verify(*engine(spoiling({9, 7}, 8), {{64, 64}}), {});
  ASSERT_TRUE(found);
  EXPECT_EQ(found->cell, (Point{9, 7}));
  EXPECT_EQ(found->generation, 10);
}

TEST_F(Measure, OnALargeBoardCornersAndAnySeamAreChecked) {
  const BoardSpec spec{{5000, 4000}};
  EXPECT_EQ(verify(*engine(spoiling({4999, 3999}), spec), {}).value().cell, (Point{4999, 3999}));
  for (const Rect seam : {Rect{3071, 0, 1, 4000}, Rect{0, 2047, 5000, 1}}) {
    const Fake fake{.after = [=](Engine& e, Advanced&) { e.fill(seam, {1}); }};
    EXPECT_TRUE(seam.contains(verify(*engine(fake, spec), {}).value().cell));
  }
}

TEST_F(Measure, TheLargestBoardsAreCheckedInLittleMemory) {
  for (const Size size : {Size{524288, 524288}, {max_side, 1}, {3, max_side}}) {
    int64_t cells = 0;
    for (const Rect window : checked_windows(size)) {
      EXPECT_TRUE(whole(size).contains(window));
      cells += window.size().cells();
    }
    EXPECT_GE(cells, 1 << 19) << "a band of the greatest length";
    EXPECT_LT(cells, 4096 * 4096);
  }
}

TEST_F(Measure, TimingIsTheMedianOfLongBatchesAfterTheWarmUp) {
  std::vector<double> factors = {50, 1, 9, 3, 2, 4};
  const auto uneven = [&](Engine&, Advanced& done) {
    if (done.elapsed < settings.batch) return;
    EXPECT_EQ(done.generations % 6, 0);
    done.elapsed *= factors.at(0);
    factors.erase(factors.begin());
  };
  const auto timed = engine({.pass = 6, .seconds_per_generation = 1e-5, .after = uneven}, {{8, 8}});
  const Timing timing = time_batches(*timed, settings, {}).value();
  EXPECT_DOUBLE_EQ(timing.milliseconds(), 0.03);
  EXPECT_DOUBLE_EQ(timing.spread(), 8.0 / 3);
  EXPECT_EQ(timing.batches, 5);
  EXPECT_NEAR(to_double(timing.generations_per_batch), 2400, 10);
}

TEST_F(Measure, AWarmUpThatIsHeldUpDoesNotShortenTheBatches) {
  int calls = 0;
  const auto held_up = [&](Engine&, Advanced& done) { done.elapsed += Seconds(++calls <= 2); };
  const auto timed = engine({.seconds_per_generation = 1e-3, .after = held_up}, {{8, 8}});
  const Timing timing = time_batches(*timed, settings, {}).value();
  EXPECT_GE(timing.generations_per_batch, 20);
  EXPECT_DOUBLE_EQ(timing.slowest.count(), 1e-3);
}

TEST_F(Measure, ASlowEngineGetsFewerBatches) {
  settings.patience = Seconds(7);
  const auto slow = engine({.seconds_per_generation = 3}, {{8, 8}});
  EXPECT_EQ(time_batches(*slow, settings, {}).value().batches, 2);
  EXPECT_EQ(now, Seconds(9));
}

TEST_F(Measure, ASlowEngineIsTimedOnACropAndScaled) {
  settings.longest_generation = Seconds(0.15);
  const Fake slow{.seconds_per_generation = 0, .seconds_per_cell = 1e-7};
  const Measurement result = Scratch(row(slow), {{100000, 50000}}, settings).sample({}).value();
  EXPECT_EQ(result.crop, (Size{1024, 1024}));
  EXPECT_DOUBLE_EQ(result.timing.value().median.count(), 500);
  EXPECT_DOUBLE_EQ(result.workload.bytes, 1e10);
  EXPECT_EQ(Scratch(row(slow), {{1200, 1200}}, settings).sample({}).value().crop, std::nullopt);
}

TEST_F(Measure, ACropLeavesHalfOfTheMemoryAndKeepsAThinBoardThin) {
  settings.most_cpu_cells = int64_t{1} << 30;
  const Measurement result =
      Scratch(row({.free_bytes = 3 << 20}), {{1 << 24, 16}}, settings).sample({}).value();
  EXPECT_EQ(result.crop, (Size{1 << 16, 16}));
}

TEST_F(Measure, SamplesShareOneEngineAndStartFromTheLiveBoard) {
  const World live =
      world(Pattern{.cells = Cells(picture("oo/oo"), {5, 5}), .grid = Grid{{40, 30}}});
  LiveCells seen;
  Scratch scratch(row({.after = [&](Engine& e, Advanced&) { seen = e.live_cells(); }}), live.spec(),
                  settings);
  allocations = 0;
  for (int sample = 0; sample < 3; ++sample) {
    ASSERT_TRUE(scratch.prepare({}));
    scratch.load(live);
    EXPECT_TRUE(scratch.sample({}).value().timing);
    EXPECT_EQ(seen, live.engine()->live_cells());
  }
  EXPECT_EQ(allocations, 1);
}

TEST_F(Measure, AFailureIsAnObstacleButALostDeviceIsThrown) {
  const Fake full{.after = [](Engine&, Advanced&) { throw OutOfMemory("full"); }};
  EXPECT_EQ(Scratch(row(full), {{8, 8}}, settings).sample({}).value().obstacle, "full");
  const Fake lost{.after = [](Engine&, Advanced&) { throw DeviceLost("lost"); }};
  EXPECT_THROW(Scratch(row(lost), {{8, 8}}, settings).sample({}), DeviceLost);
}

TEST_F(Measure, ARaceRanksTheRightEnginesAndLeavesTheBoard) {
  const World live = world(SoupBoard{{{1024, 1024}}});
  const Pattern before = live.pattern();
  const EngineTable table = {
      row({.name = "cpu-array", .seconds_per_generation = 0.08}), row(spoiling({1, 1})),
      row({.name = "cramped", .free_bytes = 1000}),
      row({.name = "running", .seconds_per_generation = 0.005, .free_bytes = 600'000})};
  settings.most_cpu_cells = int64_t{1} << 30;
  std::vector<double> progress;
  const Report report =
      race(table, live, settings, [&](const Report& r) { progress.push_back(r.progress); }, {});

  const std::vector<Measurement>& results = report.results;
  ASSERT_EQ(results.size(), 4);
  EXPECT_EQ(report.state, Report::State::finished);
  EXPECT_EQ(progress, (std::vector{0.0, 0.25, 0.5, 0.75}));
  EXPECT_EQ(rank(results[0], results), 2);
  EXPECT_TRUE(results[1].mismatch);
  EXPECT_EQ(rank(results[1], results), std::nullopt);
  EXPECT_NE(results[2].obstacle.value().find("needs 1.0 MiB"), std::string::npos);
  EXPECT_EQ(results[3].crop, (Size{512, 512}));
  EXPECT_DOUBLE_EQ(speed_up(results[3], results).value(), 4);
  EXPECT_DOUBLE_EQ(speed_up(results[0], results, "running").value(), 0.25);
  EXPECT_TRUE(live.pattern() == before);
}

TEST_F(Measure, AnEmptyBoardDoesNotHideAWrongEngine) {
  const auto live = world(SoupBoard{{{64, 64}}, no_cells});
  const Fake barren{.after = [](Engine& e, Advanced&) { e.fill({0, 0, 64, 64}, no_cells); }};
  EXPECT_TRUE(race({row(barren)}, live, settings, {}, {}).results.at(0).mismatch);
}

TEST_F(Measure, ACancelledRaceKeepsItsResultsAndAccusesNobody) {
  std::stop_source stop;
  const Fake stopped{.after = [&](Engine& e, Advanced&) {
    flip(e, {});
    stop.request_stop();
  }};
  const Report report = race({row({}), row(stopped), row({})}, world(SoupBoard{{{64, 64}}}),
                             settings, {}, stop.get_token());
  EXPECT_EQ(report.state, Report::State::cancelled);
  ASSERT_EQ(report.results.size(), 1);
  EXPECT_TRUE(report.results[0].timing);
}

TEST_F(Measure, ASweepRunsEachEngineUpToWhatFitsAndFindsTheCrossover) {
  settings.longest_generation = Seconds(0.5);
  const EngineTable table = {
      row({.name = "cpu", .seconds_per_generation = 0, .seconds_per_cell = 1e-6}),
      row({.name = "shift",
           .is_gpu = true,
           .seconds_per_generation = 0.02,
           .torus_factor = 2,
           .free_bytes = 2 << 20}),
      row({.name = "quick",
           .is_gpu = true,
           .seconds_per_generation = 0.001,
           .free_bytes = 1 << 16}),
      row({.name = "slow", .is_gpu = true, .seconds_per_generation = 0.1, .free_bytes = 1 << 16})};
  const Report report = sweep(table, {}, settings, {}, {});

  const std::vector<Series> series = series_of(report.results);
  ASSERT_EQ(series.size(), 4);
  EXPECT_EQ(series[0].points.front().spec.size, (Size{64, 64}));
  EXPECT_EQ(series[0].points.back().spec.size, (Size{512, 512}));    // Then too slow.
  EXPECT_EQ(series[1].points.back().spec.size, (Size{1024, 1024}));  // Then too large.

  const std::vector<Crossover> found = crossovers(report.results);
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(found[0].kind, Crossover::Kind::between_sizes);
  EXPECT_NEAR(found[0].side, 200, 1e-6);  // 200 * 200 * 1e-6 = 2 * 0.02
  EXPECT_EQ(found[1].kind, Crossover::Kind::from_the_start);
  EXPECT_EQ(found[2].kind, Crossover::Kind::never);

  ASSERT_EQ(report.shift_costs.size(), 5);
  for (const ShiftCost& cost : report.shift_costs) EXPECT_DOUBLE_EQ(cost.ratio(), 2);
}

TEST_F(Measure, ASweepDropsAnEngineByTheTimeOfAWholePass) {
  settings.longest_generation = Seconds(0.5);
  const Fake deep{.pass = 16, .seconds_per_generation = 0, .seconds_per_cell = 1e-6};
  EXPECT_EQ(sweep({row(deep)}, {}, settings, {}, {}).results.back().spec.size, (Size{128, 128}));
}

TEST_F(Measure, PhasesAreNamedForTheProfiler) {
  std::string phases;
  settings.mark_phase = [&](const char* phase) {
    phases += std::string(phase) + " ";
    return nullptr;
  };
  sweep({row({})}, {.sizes = {{8, 8}}}, settings, {}, {});
  EXPECT_EQ(phases, "prepare verify time ");
}

}  // namespace
}  // namespace warplife::measure
