// What needs the real CUDA: very large boards, NVRTC and real faults.
#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "core/base/error.hpp"
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/planes/kernels.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/conformance/plane_kernels.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {

const EngineTable& engines_under_test() {
  static const EngineTable table = gpu::engines();
  return table;
}

std::shared_ptr<const gpu::Kernel> gpu::plane_kernel(const std::string& name) {
  return rule_kernel(name);
}

namespace {

using LargeBoard = NeedsGpu;

// The corners, the middle, and the cell whose index is 2^32, each with a margin for the oracle.
void check_windows(const EngineInfo& info, const BoardSpec& spec, int64_t generations) {
  const auto [width, height] = spec.size;
  const Soup soup{0.35, 5};
  World world(engines_under_test(), {info.name}, SoupBoard{spec, soup});
  world.advance(generations);

  const SoupGenerator generator(soup);
  const Point far{(int64_t{1} << 32) % width, (int64_t{1} << 32) / width};
  for (const Point centre :
       {Point{0, 0}, {width, 0}, {0, height}, {width, height}, far, {width / 2, height / 2}}) {
    const Rect window = intersection(rect_at(centre, {}).grown(70), whole(spec.size));
    if (window.empty()) continue;
    const bool wraps = spec.edges == Edges::torus;
    const Rect around = wraps ? window.grown(generations)
                              : intersection(window.grown(generations), whole(spec.size));
    Bitmap start(around.size());
    for (int64_t y = 0; y < around.height; ++y) {
      for (int64_t x = 0; x < around.width; ++x) {
        const uint64_t cells =
            generator.cells((around.x + x + width) % width, (around.y + y + height) % height);
        start.set({x, y}, (cells & 1) != 0);
      }
    }
    EXPECT_EQ(
        world.read(window.moved(centred(spec.size).corner())).bitmap(),
        oracle(start, spec.edges, spec.rule, generations).crop(window.moved(-around.corner())))
        << info.name << ' ' << name_of(spec) << ' ' << window;
  }
}

TEST_F(LargeBoard, MoreThanTwoToThe32Cells) {
  for (const size_t row : rows_for_life(false)) {
    const EngineInfo& info = engines_under_test()[row];
    for (const Edges edges : bounded_edges) {
      if (info.name == "sparse" && edges == Edges::clamp) continue;
      const BoardSpec spec{{70001, 66003}, edges, Rule()};
      const int generations = info.name == "fused" || info.name == "sparse" ? 19 : 2;
      if_it_fits(info, spec, [&] { check_windows(info, spec, generations); });
    }
  }
}

TEST_F(LargeBoard, LongerThanOneLaunchCovers) {
  for (const EngineInfo& info : engines_under_test()) {
    if (!info.rules.runs(Rule())) continue;
    check_windows(info, {{150, 600001}, Edges::torus, Rule()}, 2);
    check_windows(info, {{600001, 150}, Edges::torus, Rule()}, 2);
  }
}

TEST_F(LargeBoard, CountsAndTurnsEveryCell) {
  const Size size{70001, 66003};
  const EngineInfo& fused = find_engine(engines_under_test(), "fused");
  if (const auto reason = obstacle(fused, {size})) GTEST_SKIP() << *reason;
  const auto engine = make_engine(fused, {size});
  engine->fill(whole(size), {1});
  engine->fill({70000, 66002, 1, 1}, no_cells);
  EXPECT_EQ(engine->live_cells(), (LiveCells{size.cells() - 1, whole(size)}));
  ASSERT_TRUE(engine->try_turn(Turn::clockwise));
  EXPECT_EQ(engine->read({0, 69999, 2, 2}), picture("oo/.o"));
  EXPECT_EQ(engine->live_cells().population, size.cells() - 1);
}

// More than 2^32 cells, more rows than a launch covers, and the most planes.
TEST_F(LargeBoard, ManyStates) {
  for (const char* name : {"lookup", "planes"}) {
    const EngineInfo& info = find_engine(engines_under_test(), name);
    for (const BoardSpec& spec : {BoardSpec{{70001, 66003}, Edges::torus, sample_rule("brain")},
                                  {{150, 600001}, Edges::dead, sample_rule("star wars")},
                                  {{9001, 5003}, Edges::clamp, sample_rule("lopsided ages")}}) {
      expect_verified(info, spec);
    }
  }
}

// The engine would hide a failure, by falling back to its slower circuits.
TEST(Nvrtc, RulesCircuitsCompile) {
  for (const Rule& rule : {parse_rule("B36/S23"), lopsided_rule(2)}) {
    const gpu::RuleCircuit circuit = gpu::circuit_of(rule);
    for (const std::string& kernel :
         {circuit.strips_kernel(true), circuit.tiles_kernel(2, true),
          circuit.tiles_kernel(4, false), circuit.sparse_kernel(), circuit.soups_kernel()}) {
      EXPECT_THAT(gpu::compile_rule_kernel(kernel, 90).code, testing::StartsWith("\177ELF"));
    }
  }
}

TEST(Nvrtc, CircuitsOfManyStatesCompile) {
  for (const char* name : {"brain", "lopsided ages", "history"}) {
    const gpu::PlaneCircuit circuit = gpu::plane_circuit_of(sample_rule(name));
    EXPECT_THAT(gpu::compile_rule_kernel(circuit.kernel(circuit.depth), 90).code,
                testing::StartsWith("\177ELF"));
  }
}

// Exits with 0 if they are there after a call that fails before NVRTC would look for them itself.
void load_nvrtc() {
  EXPECT_THROW(gpu::compile_rule_kernel("none", 1), Error);
  std::ifstream maps("/proc/self/maps");
  const std::string libraries(std::istreambuf_iterator<char>(maps), {});
  std::_Exit(libraries.find("libnvrtc-builtins") != std::string::npos ? 0 : 1);
}

TEST(NvrtcDeathTest, ItsBuiltinsAreLoadedWithIt) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, which has compiled nothing.
  EXPECT_EXIT(load_nvrtc(), testing::ExitedWithCode(0), "");
}

using RealFault = NeedsGpu;
using RealFaultDeathTest = NeedsGpu;

TEST_F(RealFault, RunningOutOfMemoryLeavesTheGpuInUse) {
  const EngineInfo& per_cell = find_engine(engines_under_test(), "per-cell");
  EXPECT_THROW(per_cell.factory({{1 << 20, 1 << 20}}, {}), OutOfMemory);
  expect_like_oracle(*make_engine(per_cell, {{97, 41}}), 3);
}

// Exits with 0 if the fault is thrown as DeviceLost and the GPU is unavailable after it.
void write_to_nowhere() {
  const SourceFile wild{"wild.cu", "__global__ void step(Life) { *(volatile int*)8 = 1; }"};
  const EngineInfo info =
      gpu::user_engine(gpu::compile_user_kernel(wild, gpu::info()->compute_capability));
  try {
    make_engine(info, {{8, 8}})->advance(1, {});
  } catch (const DeviceLost&) {
    std::_Exit(gpu::info() ? 1 : 0);
  }
}

TEST_F(RealFaultDeathTest, AWildWriteEndsTheGpusUse) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // CUDA does not survive a fork.
  EXPECT_EXIT(write_to_nowhere(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace warplife
