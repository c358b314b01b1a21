// The paths of `fused` that a large card takes only on boards too large for the oracle.
#include "cpu/engines.hpp"
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/fused/engine.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/kernels/fused/plan.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife::gpu {
namespace {

using Fused = NeedsGpu;

PlanInputs inputs_for(Size size, int multiprocessors, const KernelSet& kernels = conway_kernels()) {
  return {size, multiprocessors, kernels.gates, kernels.depth, false, kernels.tile_kinds};
}

void check_strips(Size size, const Rule& rule, bool has_nvrtc) {
  for (const Edges edges : bounded_edges) {
    const auto engine = make_fused_with({size, edges, rule}, {2, has_nvrtc, true});
    ASSERT_EQ(engine->workload().source, "strips.cuh");
    if (has_nvrtc) {
      EXPECT_DOUBLE_EQ(engine->workload().operations, size.cells() / 32.0 * circuit_of(rule).gates)
          << "it fell back on the built-in circuits";
    }
    expect_like_oracle(*engine, engine->generations_per_pass() + 1);
  }
}

TEST_F(Fused, StripsWithAndWithoutSeams) {
  for (const Size size : {Size{4096, 168}, {4097, 167}, {4223, 165}}) {
    check_strips(size, Rule(), false);
  }
}

// Some warps meet no border, some only the sides, and the last bands overlap.
TEST_F(Fused, StripsWithinDeadEdgesInBandsOfAnyHeight) {
  for (const auto& [size, multiprocessors] :
       {std::pair{Size{8192, 67}, 1}, {{8256, 64}, 1}, {{4096, 66}, 3}, {{4096, 65}, 2}}) {
    const auto engine =
        make_fused_with({size, Edges::dead, Rule()}, {multiprocessors, false, true});
    ASSERT_EQ(engine->workload().source, "strips.cuh");
    expect_like_oracle(*engine, engine->generations_per_pass());
  }
}

TEST_F(Fused, StripsWithTheRuleAsData) {
  check_strips({4150, 101}, parse_rule("B3678/S034678"), false);
  check_strips({4150, 101}, lopsided_rule(2), false);
}

TEST_F(Fused, StripsWithACompiledRule) {
  if (const auto reason = user_kernels_unavailable()) GTEST_SKIP() << *reason;
  check_strips({4150, 165}, parse_rule("B3678/S034678"), true);
  check_strips({4150, 101}, lopsided_rule(2), true);
  check_strips({4096, 101}, parse_rule("B3/S2-i34q"), true);
}

// The boards are as tall as it takes for the plan to choose each kernel.
TEST_F(Fused, TilesWithEveryNumberOfRowsForAThread) {
  uint32_t tested = 0;
  for (int64_t height = 1; height < 2800; height += 1 + height / 16) {
    const Size size{height % 2 == 0 ? 128 : 125, height};
    const int rows =
        std::get<TilePlan>(plan_best_pass(inputs_for(size, 1), 64).shape).rows_per_thread;
    if ((tested >> rows & 1) != 0) continue;
    tested |= 1U << rows;
    for (const Edges edges : bounded_edges) {
      const auto engine = make_fused_with({size, edges, Rule()}, {1, false});
      const auto plain = make_engine(find_engine(cpu::engines(), "cpu-simd"), engine->spec());
      for (Engine* each : {engine.get(), plain.get()}) {
        each->fill(whole(size), {0.4, 1});
        each->advance(engine->generations_per_pass(), {});
      }
      EXPECT_TRUE(engine->read(whole(size)) == plain->read(whole(size))) << name_of(engine->spec());
    }
  }
  EXPECT_EQ(tested, conway_kernels().tile_kinds.rows_per_thread);
}

TEST_F(Fused, TilesOfEveryShape) {
  for (const int multiprocessors : {1, 4, 132}) {
    for (const Edges edges : bounded_edges) {
      const auto engine = make_fused_with({{391, 150}, edges, Rule()}, {multiprocessors, false});
      expect_like_oracle(*engine, engine->generations_per_pass() + 3);
    }
  }
}

TEST(FusedPlan, SmallBoardsGetDeepTilesAndLargeOnesStrips) {
  for (const int multiprocessors : {14, 46, 132}) {
    const Plan small = plan_best_pass(inputs_for({500, 500}, multiprocessors), 64);
    EXPECT_TRUE(std::holds_alternative<TilePlan>(small.shape));
    EXPECT_GE(small.generations, 32);
    const Plan large = plan_best_pass(inputs_for({65536, 65536}, multiprocessors), 64);
    EXPECT_TRUE(std::holds_alternative<StripPlan>(large.shape));
    EXPECT_EQ(large.launches(), 1);
  }
}

// The counts are Nsight Compute's, on an H100, in logic instructions for each cell and generation.
TEST(FusedPlan, ItsModelCountsTheInstructionsThatTheCardRuns) {
  const auto compiled = [](const char* rule) { return compiled_kernels(parse_rule(rule)); };
  for (const auto& [inputs, counted] :
       {std::pair{inputs_for({500, 500}, 132), 4.924},
        {inputs_for({2048, 2048}, 132), 0.776},
        {inputs_for({4096, 4096}, 132), 0.461},
        {inputs_for({8192, 8192}, 132), 0.361},
        {inputs_for({65536, 65536}, 132), 0.278},
        {inputs_for({2048, 2048}, 132, compiled("B3/S2-i34q")), 1.561},
        {inputs_for({16384, 16384}, 132, compiled("B3/S2-i34q")), 0.608}}) {
    const Plan plan = plan_best_pass(inputs, 64);
    const double cells = static_cast<double>(inputs.size.cells()) * plan.generations;
    EXPECT_NEAR(operations_issued(inputs, plan) / cells, counted, 0.1 * counted)
        << format_size(inputs.size) << ", " << inputs.gates << " gates";
  }
}

TEST_F(Fused, ItsWorkloadNamesTheKernelThatRuns) {
  EXPECT_EQ(make_fused_with({{500, 500}}, {2, false})->workload().source, "tiles.cuh");
  EXPECT_EQ(make_fused_with({{4096, 168}}, {2, false, true})->workload().source, "strips.cuh");
}

TEST(FusedPlan, ALongPassIsSplitForTheWatchdog) {
  EXPECT_GT(plan_best_pass(inputs_for({524288, 524288}, 14), 64).launches(), 1);
}

TEST(Memory, PackedEnginesHoldAtMost2Point2BitsACell) {
  for (const char* name : {"packed", "fused"}) {
    for (const Size size : {Size{500, 500}, {4097, 4097}, {50001, 49999}, {262144, 262144}}) {
      EXPECT_LE(8.0 * find_engine(engines_under_test(), name).bytes_needed(size, {}),
                2.2 * size.cells());
    }
  }
}

}  // namespace
}  // namespace warplife::gpu
