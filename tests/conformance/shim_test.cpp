// What only the shim can test: circuits called from the host, and CUDA calls made to fail.
#include "core/base/error.hpp"
#include "cpu/engines.hpp"
#include "gpu/kernel.hpp"
#include "gpu/kernels/fused/engine.hpp"
#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/planes/pipeline.cuh"
#include "gpu/kernels/step.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/conformance/plane_kernels.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {

const EngineTable& engines_under_test() {
  static const EngineTable table = [] {
    EngineTable both = cpu::engines();
    for (EngineInfo& info : gpu::engines()) both.push_back(std::move(info));
    return both;
  }();
  return table;
}

namespace gpu {

// Found by their spelling, which checks what NVRTC would be asked for.
std::shared_ptr<const Kernel> plane_kernel(const std::string& name) {
#define WARPLIFE_OFFER(depth, ...)                            \
  if (name == "advance_planes<" #__VA_ARGS__ ", 1>")          \
    return builtin_kernel(advance_planes<__VA_ARGS__, 1>);    \
  if (name == "advance_planes<" #__VA_ARGS__ ", " #depth ">") \
  return builtin_kernel(advance_planes<__VA_ARGS__, depth>)
  WARPLIFE_OFFER(6, FixedCounting<1, 4ULL, 33488896ULL, 0ULL>);
  WARPLIFE_OFFER(6, Ageing<FixedCounts<4, 56>, 4>);
  WARPLIFE_OFFER(3, Ageing<FixedCounts<26, 13>, 21>);
  WARPLIFE_OFFER(3, Ageing<FixedGates<Gates<>, Gates<Lop<232, 0, 5, 7>>>, 4>);
  WARPLIFE_OFFER(3, Marking<FixedCounts<8, 12>>);
  WARPLIFE_OFFER(4, FixedCounting<2, 21627012ULL, 850403524905ULL, 10813506ULL, 1133877854307ULL,
                                  141759873420ULL>);
#undef WARPLIFE_OFFER
  ADD_FAILURE() << "no kernel " << name;
  throw Error(name);
}

namespace {

// Tries all 4096 blocks of four rows of three cells.
template <typename Circuit>
void check_circuit(const Rule& rule) {
  std::array<uint8_t, Rule::neighbourhoods> table{};
  for (unsigned cells = 0; cells < table.size(); ++cells) table[cells] = rule.next(cells);
  const Circuit circuit({table.data(), count_bits(rule.life_like().value_or(LifeLike{}))});
  for (unsigned block = 0; block < 4096; ++block) {
    const auto row = [block](int y) {
      const unsigned cells = block >> (9 - 3 * y);
      return Circuit::Row::of(-(cells >> 2 & 1), -(cells >> 1 & 1), -(cells & 1));
    };
    const RowPair next = circuit.next(row(0), row(1), row(2), row(3));
    ASSERT_EQ(next.upper, rule.next(block >> 3) ? ~0U : 0U) << to_string(rule) << ' ' << block;
    ASSERT_EQ(next.lower, rule.next(block & 511) ? ~0U : 0U) << to_string(rule) << ' ' << block;
  }
}

template <uint16_t birth, uint16_t survival>
void check_counts() {
  check_circuit<RowByRow<FixedCounts<birth, survival>>>(Rule(LifeLike{birth, survival}));
  check_circuit<RowByRow<AnyCounts>>(Rule(LifeLike{birth, survival}));
}

TEST(Circuit, Conway) { check_circuit<Conway>(Rule(conway)); }

// The circuits treat each count apart, so each alone and all together cover every rule.
TEST(Circuit, EveryCountOfNeighbours) {
  []<int... count>(std::integer_sequence<int, count...>) {
    (check_counts<1 << count & 0x1FE, 0>(), ...);
    (check_counts<0, 1 << count>(), ...);
  }(std::make_integer_sequence<int, 9>());
  check_counts<0x1FE, 0x1FF>();
  check_counts<0x148, 0x08D>();
}

TEST(Circuit, AnyTable) {
  constexpr Rule::Table table = {0x243F6A8885A308D2, 0x13198A2E03707344, 0xA4093822299F31D0,
                                 0x082EFA98EC4E6C89, 0x452821E638D01377, 0xBE5466CF34E90C6C,
                                 0xC0AC29B7C97C50DD, 0x3F84D5B5B5470917};
  check_circuit<RowByRow<AnyTable>>(Rule(table));
}

// The majority of the row above, less the parity of the row below, flipped by the cell itself.
TEST(Circuit, ListsOfGates) {
  using OfRow = Gates<Lop<parity, 0, 1, 2>, Lop<majority, 0, 1, 2>>;
  using OfSquare = Gates<Lop<0x30, 4, 13, 0>, Lop<0x3C, 15, 6, 0>>;
  check_circuit<RowByRow<FixedGates<OfRow, OfSquare>>>(Rule::from_function([](unsigned cells) {
    return (std::popcount(cells >> 6) >= 2 && std::popcount(cells & 7) % 2 == 0) !=
           ((cells & Rule::centre) != 0);
  }));
}

// A real card counts its free memory in steps of megabytes, and the shim to the byte.
TEST(DeviceMemory, EveryEngineGivesAllOfItBack) {
  const EngineTable table = gpu::engines();
  std::vector<SampleRule> rules = sample_rules();
  rules.push_back({"Life", Rule()});
  for (const EngineInfo& info : table) {
    for (const auto& [name, rule] : rules) {
      if (!info.rules.runs(rule)) continue;
      const auto free_while_in_use = [&, start = SoupBoard{{{40, 20}, Edges::open, rule}}] {
        World world(table, {info.name}, start);
        world.advance(2);
        world.turn(Turn::clockwise);
        world.view(world.extent().bounds, 1);
        world.snapshot(world.extent().bounds).take({});
        return info.processor.free_bytes();
      };
      free_while_in_use();  // A view's buffer is kept for the next.
      const uint64_t before = info.processor.free_bytes();
      EXPECT_LT(free_while_in_use(), before);
      EXPECT_EQ(info.processor.free_bytes(), before) << info.name << " under " << name;
    }
  }
}

TEST(CudaFault, RunningOutOfMemoryKeepsTheBoard) {
  const EngineInfo& fused = find_engine(engines_under_test(), "fused");
  const Bitmap cells = soup_bitmap({300, 3}, {});
  const auto engine = make_engine(fused, {cells.size()});
  engine->write({}, cells);
  shim::injected_error = cudaErrorMemoryAllocation;
  EXPECT_THROW(make_engine(fused, {cells.size()}), OutOfMemory);
  EXPECT_THROW(engine->try_turn(Turn::clockwise), OutOfMemory);
  shim::injected_error = cudaSuccess;
  EXPECT_EQ(engine->read(whole(cells.size())), cells);
}

TEST(CudaFault, AnErrorThatTheContextSurvivesLeavesTheGpuInUse) {
  const EngineInfo& fused = find_engine(engines_under_test(), "fused");
  const auto engine = make_engine(fused, {{8, 8}});
  shim::injected_error = cudaErrorUnknown;
  EXPECT_THROW(engine->advance(1, {}), Error);
  shim::injected_error = cudaSuccess;
  EXPECT_EQ(obstacle(fused, engine->spec()), std::nullopt);
  expect_like_oracle(*engine, 3);
}

// Told that it has NVRTC, the engine meets the shim's, which fails to compile anything.
TEST(CudaFault, ARuleThatFailsToCompileRunsOnTheBuiltInCircuits) {
  for (const Rule& rule : {parse_rule("B36/S23"), lopsided_rule(2)}) {
    for (const Size size : {Size{97, 41}, {4150, 101}}) {
      const auto engine = make_fused_with({size, Edges::torus, rule}, {2, true, true});
      expect_like_oracle(*engine, engine->generations_per_pass() + 1);
    }
  }
}

// Exits with 0 if the error is thrown as DeviceLost and the engine is unavailable after it.
void lose_device(cudaError_t error) {
  const EngineInfo& fused = find_engine(engines_under_test(), "fused");
  const auto engine = make_engine(fused, {{8, 8}});
  shim::injected_error = error;
  shim::error_is_sticky = true;
  try {
    engine->advance(1, {});
  } catch (const DeviceLost&) {
    std::_Exit(obstacle(fused, engine->spec()) ? 0 : 1);
  }
}

// The loss lasts as long as the process, so each gets its own.
TEST(CudaFaultDeathTest, AStickyErrorEndsTheGpusUse) {
  for (const int code : {226, 700, 702, 721, 810, 911, 999}) {
    EXPECT_EXIT(lose_device(static_cast<cudaError_t>(code)), testing::ExitedWithCode(0), "")
        << code;
  }
}

}  // namespace
}  // namespace gpu
}  // namespace warplife
