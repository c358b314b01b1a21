// Generations rules, on cpu-simd's pipeline.
//
// The board is a bitmap with a plane for each bit of the state. A pass picks out the live cells and
// streams them through the same stages as cpu-simd does, under the same two-state rule. After each
// stage, ages_inl.hpp starts a counter for every cell that died, and keeps births off those that
// are still counting. What limits it is the stores, one for each digit.
#include "cpu/planes/pipeline.hpp"

#include <array>

// Vectors whose size is unknown when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/planes/pipeline.cpp"
#include <hwy/foreach_target.h>

#include "cpu/planes/ages_inl.hpp"
#include "cpu/simd/stage_inl.hpp"
#include "cpu/simd/transfer_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::ageing::HWY_NAMESPACE {

using simd::Carry;
using simd::RuleProgram;
using simd::Stack;

// B2/S, as in Brian's Brain, in 8 gates. Two in all are a carry from the ones or one of the
// twos, and nothing else.
HWY_NOINLINE void seeds_stage(const Carry& carry, const Block& in, Block& out) {
  constexpr uint8_t none_or_two = static_cast<uint8_t>(~odd);
  constexpr uint8_t any_of_three = first | second | third;
  constexpr uint8_t one_in_all = (first & ~third) | (~second & third);
  constexpr uint8_t first_two_only = first & second & ~third;
  for (int vector = 0; vector < sheet_span; vector += vector_bytes) {
    const int plane = plane_in_turn(vector / simd::plane_bytes);
    const int byte = vector % simd::plane_bytes;
    const Column carried(carry.data(), plane, byte);
    const Column column(in.data(), plane, byte);
    RowSum above = carried.sum(0);
    RowSum level = carried.sum(1);
#pragma GCC unroll 16
    for (int y = 0; y < block_rows; ++y) {
      const RowSum below = column.sum(y);
      const Vector even = ternary<none_or_two>(above.ones, level.ones, below.ones);
      const Vector pair = ternary<majority>(above.ones, level.ones, below.ones);
      const Vector outer = ternary<exactly_one>(pair, above.twos, below.twos);
      const Vector any = ternary<any_of_three>(pair, above.twos, below.twos);
      const Vector one_pair = ternary<one_in_all>(outer, any, level.twos);
      store(ternary<first_two_only>(even, one_pair, level.cells), out[y].plane(plane) + byte);
      above = level;
      level = below;
    }
  }
}

HWY_INLINE void ageing_stage(const RuleProgram& program, bool seeds, int stage, Carry& carry,
                             const Block& in, Block& out, Ages& ages) {
  if (seeds) {
    seeds_stage(carry, in, out);
  } else {
    step_block(program, carry, in, out, simd::plane_bytes);
  }
  ages.step(stage, carry, in, out);
  keep_last_rows(in, carry);
}

void stream_stack(const simd::Pass& pass, bool seeds, const Stack& stack,
                  const std::stop_token& stop) {
  const int depth = pass.generations;
  const simd::GhostLines ghosts(pass.from.size(), pass.edges, stack);
  const Prefetcher<Intent::read> to_read(pass.from, stack);
  const Prefetcher<Intent::write> to_write(pass.to, stack);
  std::array<Block, 2> live{};
  std::array<Carry, simd::pass_depth> carries{};
  Ages ages(pass.program.states);

  const int64_t end = stack.tiles.front().height + depth;
  for (int64_t top = -depth; top < end && !stop.stop_requested(); top += block_rows) {
    for (int digit = 0; digit < ages.digits(); ++digit) {
      read_block(pass.from, pass.edges, stack, top, ages.block(digit, 0), digit);
    }
    ages.take_live(live[0]);
    for (int stage = 0; stage < depth; ++stage) {
      for (int digit = 0; digit < ages.digits(); ++digit) {
        to_read.ask_for_row(top + block_rows + stage, digit);
        to_write.ask_for_row(top - depth + stage, digit);
      }
      Block& in = live[stage % 2];
      if (!ghosts.empty()) ghosts.restore(carries[stage], in, top - stage);
      join_sheets(stack.shape, carries[stage], in);
      ageing_stage(pass.program, seeds, stage, carries[stage], in, live[1 - stage % 2], ages);
    }
    ages.put_live(live[depth % 2], depth);
    for (int digit = 0; digit < ages.digits(); ++digit) {
      write_block(ages.block(digit, depth), stack, top - depth, pass.to, digit);
    }
    ages.shift();
  }
}

void repeat_stage(const RuleProgram& program, bool seeds, int64_t stages) {
  std::array<Block, 2> live{};
  Carry carry{};
  Ages ages(program.states);
  for (int64_t stage = 0; stage < stages; ++stage) {
    ageing_stage(program, seeds, 0, carry, live[stage % 2], live[1 - stage % 2], ages);
  }
  asm volatile("" : : "r"(live.data()) : "memory");  // Or the compiler could drop it all.
}

}  // namespace warplife::cpu::ageing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplife::cpu::ageing {

HWY_EXPORT(stream_stack);
HWY_EXPORT(repeat_stage);

namespace {

using simd::Stack;

bool ages_seeds(const Rule& rule) { return rule.written_counts() == LifeLike{.birth = 0b100}; }

template <bool seeds>
simd::CompiledPipeline pipeline() {
  return {.advance_stack =
              [](const simd::Pass& pass, const Stack& stack, const std::stop_token& stop) {
                HWY_DYNAMIC_DISPATCH(stream_stack)(pass, seeds, stack, stop);
              },
          .run_stages =
              [](const simd::RuleProgram& program, int64_t stages) {
                HWY_DYNAMIC_DISPATCH(repeat_stage)(program, seeds, stages);
              }};
}

}  // namespace

simd::CompiledPipeline pipeline_for(const Rule& rule) {
  return ages_seeds(rule) ? pipeline<true>() : pipeline<false>();
}

double gates_for(const Rule& rule) {
  const double live = ages_seeds(rule) ? 8 : simd::compile(rule).gate_count;
  const int counting = rule.states() == 3 ? 0 : rule.states() == 4 ? 2 : 4 * rule.planes() - 2;
  return live + 2 + counting;
}

}  // namespace warplife::cpu::ageing
#endif
