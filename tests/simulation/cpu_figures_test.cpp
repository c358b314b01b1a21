// The figures of the CPU's dense engines, and the speed-ups over one of them.
#include <gmock/gmock.h>

#include "core/simulation/figures.hpp"
#include "cpu/engines.hpp"
#include "tests/measure/fake_engine.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/simulation/timings.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

using namespace command;
using measure::Measurement;

class CpuFigures : public testing::Test {
 protected:
  Conditions board(Size size) const {
    const World world(table, {}, SoupBoard{{size}});
    return {world, world.extent()};
  }

  Measurement timed(std::string_view engine, const Conditions& on, double seconds) const {
    Measurement found = measure::unmeasured(find_engine(table, engine), on.board);
    found.timing = measure::timing_of({Seconds(seconds)}, 1);
    return found;
  }

  // Returns the figure that is then shown.
  double weigh(double seconds, Care care = Care::glance) {
    figures.weigh(simd, timed("cpu-simd", small, seconds), small, care);
    return figures.find(simd, small)->timing->median.count();
  }

  std::optional<double> speed_up_of(size_t row, const Conditions& now) const {
    std::vector<EngineStatus> rows;
    for (const EngineInfo& info : table) {
      figures.report(now, rows.emplace_back(std::make_shared<const EngineInfo>(info)));
    }
    return speed_up(rows[row], rows);
  }

  const EngineTable table = for_life(cpu::engines());
  const EngineInfo& simd = find_engine(table, "cpu-simd");
  const Conditions small = board({64, 64});
  const Conditions large = board({128, 128});
  Figures figures;
};

TEST_F(CpuFigures, APassingSlowdownIsNotShownAndALastingOneIs) {
  EXPECT_EQ(weigh(2), 2);
  EXPECT_EQ(weigh(1), 1);
  for (int look = 0; look < 7; ++look) EXPECT_EQ(weigh(3), 1);
  EXPECT_EQ(weigh(3), 3);
}

TEST_F(CpuFigures, AFigureIsInDoubtUntilAThoroughTimingAgrees) {
  weigh(2);
  weigh(2);
  EXPECT_TRUE(figures.in_doubt(simd, small));
  weigh(1, Care::thorough);
  EXPECT_TRUE(figures.in_doubt(simd, small));
  weigh(1.05, Care::thorough);
  EXPECT_FALSE(figures.in_doubt(simd, small));
}

TEST_F(CpuFigures, ARestlessMachineIsCheckedOnlySoOften) {
  weigh(1);
  for (const double seconds : {2, 3, 4}) {
    EXPECT_TRUE(figures.in_doubt(simd, small));
    weigh(seconds, Care::thorough);
  }
  EXPECT_FALSE(figures.in_doubt(simd, small));
}

TEST_F(CpuFigures, ASpeedUpIsOnlyEverOverThisBoardsBaseline) {
  figures.record(timed("cpu-array", small, 8), small);
  figures.record(timed("cpu-simd", small, 1), small);
  figures.record(timed("hashlife", small, 2), small);
  EXPECT_EQ(speed_up_of(1, small), 8);
  EXPECT_EQ(speed_up_of(2, small), 4);

  figures.record(timed("cpu-simd", large, 2), large);
  EXPECT_EQ(speed_up_of(1, large), std::nullopt);
  figures.record(timed("cpu-array", large, 32), large);
  EXPECT_EQ(speed_up_of(1, large), 16);
  EXPECT_EQ(speed_up_of(2, large), std::nullopt);
}

TEST(LiveCpuFigures, AnEngineThatIsSlowFromColdEndsAtItsWarmTime) {
  measure::FakeBench bench;
  const auto cold_start = [warmth = Seconds(0)](Engine&, Advanced& done) mutable {
    if (warmth < Seconds(0.04)) done.elapsed *= 2;
    warmth += done.elapsed;
  };
  const EngineInfo info = bench.row({.seconds_per_generation = 1e-3, .after = cold_start});
  Driver sim({.engines = {info}, .engine = {info.name}}, small_soup);
  EXPECT_NEAR(all_timed(sim).engine().timing.value().ms_per_generation, 1, 1e-9);
}

TEST(LiveCpuFigures, TheListTakesTheRacesFigures) {
  Driver sim({.engines = for_life(cpu::engines()), .lab = {.batch = Seconds(1e-4)}},
             SoupBoard{{{64, 32}}});
  all_timed(sim);
  const Status& status = sim(Race{});
  for (size_t row = 0; row < status.engines.size(); ++row) {
    EXPECT_EQ(status.engines[row].timing.value().ms_per_generation,
              status.race->results.at(row).timing.value().milliseconds());
  }
  EXPECT_FALSE(status.timings_pending);
}

TEST(LiveCpuFigures, EachFamilyHasABaseline) {
  for (const char* rule : {"brain", "range 2"}) {
    const BoardSpec spec{{64, 32}, Edges::torus, sample_rule(rule)};
    Driver sim({.engines = cpu::engines(), .lab = {.batch = Seconds(1e-4)}}, SoupBoard{spec});
    const Status& status = all_timed(sim);
    EXPECT_TRUE(speed_up(status.engine(), status.engines)) << rule;
  }
}

TEST(CpuRivals, JoinTheRaceOnlyWhereNoGpuCanAndStayOutOfTheList) {
  const auto gpu = std::make_shared<PretendGpu>();
  const EngineTable table = dense_table_with(gpu);
  EngineInfo rival = find_engine(table, "cpu-simd");
  rival.name = "rival";
  for (const bool lost : {false, true}) {
    gpu->lost = lost;
    Driver sim({.engines = table,
                .lab = {.batch = Seconds(1e-4), .batches = 1},
                .cpu_rivals = [&](Size, const EngineOptions&) { return EngineTable{rival}; }},
               small_soup);
    const Status& status = sim(Race{});
    EXPECT_EQ(status.race->results.size(), table.size() + (lost ? 1 : 0));
    EXPECT_EQ(status.engines.size(), table.size());
  }
}

}  // namespace
}  // namespace warplife
