// The paths of `fused` that a large card takes only on boards too large for the oracle.
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/fused/engine.hpp"
#include "gpu/kernels/fused/plan.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife::gpu {
namespace {

using Fused = NeedsGpu;

void check_strips(Size size, const Rule& rule, bool has_nvrtc) {
  for (const Edges edges : bounded_edges) {
    const auto engine = make_fused_with({size, edges, rule}, {2, has_nvrtc, true});
    ASSERT_EQ(engine->workload().kernel->shared_bytes_per_block, 0) << "the plan is for tiles";
    expect_like_oracle(*engine, engine->generations_per_pass() + 1);
  }
}

TEST_F(Fused, StripsWithAndWithoutSeams) {
  for (const Size size : {Size{4096, 168}, {4097, 167}, {4223, 165}}) {
    check_strips(size, Rule(), false);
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
    const Plan small = plan_best_pass({{500, 500}, multiprocessors, 7.5, 8}, 64);
    EXPECT_TRUE(std::holds_alternative<TilePlan>(small.shape));
    EXPECT_GE(small.generations, 32);
    const Plan large = plan_best_pass({{65536, 65536}, multiprocessors, 7.5, 8}, 64);
    EXPECT_TRUE(std::holds_alternative<StripPlan>(large.shape));
    EXPECT_EQ(large.launches(), 1);
  }
}

// The counts are Nsight Compute's, on an H100, in logic instructions for each cell and generation.
TEST(FusedPlan, ItsModelCountsTheInstructionsThatTheCardRuns) {
  const Rule hensel = parse_rule("B3/S2-i34q");
  for (const auto& [inputs, counted] :
       {std::pair{PlanInputs{{500, 500}, 132, 7.5, 8}, 6.459},
        {{{2048, 2048}, 132, 7.5, 8}, 0.691},
        {{{4096, 4096}, 132, 7.5, 8}, 0.584},
        {{{65536, 65536}, 132, 7.5, 8}, 0.278},
        {{{16384, 16384}, 132, circuit_of(parse_rule("B36/S23")).gates, 6}, 0.4275},
        {{{16384, 16384}, 132, circuit_of(hensel).gates, 1, true}, 1.845}}) {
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
  EXPECT_GT(plan_best_pass({{524288, 524288}, 14, 7.5, 8}, 64).launches(), 1);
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
