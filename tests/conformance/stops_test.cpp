// Stops that arrive during a chosen launch, which only the shim can arrange.
#include "gpu/device_engine.hpp"
#include "gpu/kernels/step.hpp"
#include "gpu/step_engine.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/support/sample_rules.hpp"
#include "watch.hpp"

namespace warplife::gpu {
namespace {

// Launches count from 1. Returns the generations done, of many more that were asked for.
int64_t advance_until_launch(Engine& engine, int launch) {
  std::stop_source source;
  shim::Watch watch;
  watch.on_launch = [&](const cudaLaunchConfig_t& /*config*/) {
    if (--launch == 0) source.request_stop();
  };
  return engine.advance(int64_t{10} * engine.generations_per_pass(), source.get_token())
      .generations;
}

void check_stops(const EngineInfo& info, const Rule& rule) {
  const BoardSpec spec{{70, 12}, Edges::torus, rule};
  const auto engine = make_engine(info, spec);
  Bitmap expected = soup_for(rule, spec.size, 4);
  engine->write({}, expected);
  int64_t generation = 0;
  for (const int launch : {1, 1, 3, 2, 1, 4}) {
    const int64_t done = advance_until_launch(*engine, launch);
    ASSERT_LE(done, launch * engine->generations_per_pass()) << "it ran on";
    const Bitmap next = oracle(expected, spec.edges, rule, done, generation % 2 != 0);
    ASSERT_TRUE(done == 0 || next != expected) << "the soup has settled";
    expected = next;
    generation += done;
    ASSERT_EQ(engine->read(whole(spec.size)), expected) << "at " << generation;
  }
  EXPECT_GT(generation, 0);
}

TEST(StopDuringALaunch, LeavesAWholeGenerationOnEveryDenseEngine) {
  const std::vector<SampleRule> restless = {{"two states", parse_rule("B13/S24")},
                                            {"ageing", parse_rule("B13/S24/C3")},
                                            {"a square", sample_rule("range 3, flashing")},
                                            {"spans", sample_rule("range 4, lopsided")}};
  for (const EngineInfo& info : engines()) {
    if (!info.dense()) continue;
    int tested = 0;
    for (const auto& [name, rule] : restless) {
      if (!info.rules.runs(rule)) continue;
      SCOPED_TRACE(info.name + ", " + name);
      check_stops(info, rule);
      ++tested;
    }
    EXPECT_GT(tested, 0) << info.name << " runs none of the rules";
  }
}

// Its first launch is short, so a stop that is timed by the clock seldom falls in it.
TEST(StopDuringALaunch, RangedStopsAfterItsIndexAndKeepsIt) {
  for (const char* name : {"range 2", "range 4, lopsided"}) {
    const auto engine = make_engine(find_engine(engines_under_test(), "ranged"),
                                    {{70, 12}, Edges::torus, sample_rule(name)});
    EXPECT_EQ(advance_until_launch(*engine, 1), 0) << name;
    EXPECT_EQ(advance_until_launch(*engine, 1), 1) << name;
  }
}

// A board so wide that a pass is three launches, of a kernel that only notes which they are.
class SplitPass : public testing::Test {
 protected:
  static constexpr int launch_width = 1 << 18;

  SplitPass() {
    StepKernel kernel{};
    kernel.blocks = {{{32, 1}}};
    const auto run = [this](const Step& step, dim3, cudaStream_t) {
      launches.push_back(step.area.left / launch_width);
      source.request_stop();
    };
    engine = step_engine(kernel, {.run = run}).factory({{int64_t{3} * launch_width, 1}}, {});
  }

  int64_t advance_until_the_first_launch() {
    source = {};
    return engine->advance(1, source.get_token()).generations;
  }

  std::vector<int> launches;
  std::stop_source source;
  std::unique_ptr<Engine> engine;
};

TEST_F(SplitPass, HearsAStopBetweenLaunchesAndGoesOnFromThere) {
  EXPECT_EQ(advance_until_the_first_launch(), 0);
  EXPECT_EQ(launches, std::vector{0});
  EXPECT_EQ(advance_until_the_first_launch(), 0);
  EXPECT_EQ(advance_until_the_first_launch(), 1);
  EXPECT_EQ(engine->advance(1, {}).generations, 1);
  EXPECT_EQ(launches, (std::vector{0, 1, 2, 0, 1, 2}));
}

TEST_F(SplitPass, KeepsTheBoardAndStartsAgainAfterAnyChange) {
  const Bitmap cells = picture("ooo");
  const auto other = make_engine(find_engine(engines_under_test(), "per-cell"), {cells.size()});
  other->write({}, cells);
  const std::vector<std::function<void()>> changes = {
      [&] { engine->write({}, cells); }, [&] { engine->fill({8, 0, 1, 1}, no_cells); },
      [&] { engine->copy_from(*other, whole(cells.size()), {}); },
      [&] { dynamic_cast<DeviceEngine&>(*engine).write_with([](const Board&, cudaStream_t) {}); }};
  advance_until_the_first_launch();
  for (const auto& change : changes) {
    change();
    advance_until_the_first_launch();
    EXPECT_EQ(launches.back(), 0);
    EXPECT_EQ(engine->read(whole(cells.size())), cells);
  }
}

}  // namespace
}  // namespace warplife::gpu
