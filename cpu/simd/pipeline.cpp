// Many generations for one trip through memory.
//
// A generation at a time, a core would wait on memory for most of its life. So a stack of tiles
// streams downward, a block of rows at a time, through one stage for each generation. Two blocks
// and each stage's two carried rows make 36 KiB, which stays in or near the first-level cache; that
// leaves the vector units as the limit.
//
// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "cpu/simd/pipeline.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "core/base/error.hpp"
#include "cpu/simd/targets.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/pipeline.cpp"
#include <hwy/foreach_target.h>
#include <hwy/targets.h>

#include "cpu/simd/stage_inl.hpp"
#include "cpu/simd/transfer_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

void stream_stack(const Pass& pass, const Stack& stack, const std::stop_token& stop) {
  const int depth = pass.generations;
  const GhostLines ghosts(pass.from.size(), pass.edges, stack);
  const Prefetcher<Intent::read> to_read(pass.from, stack);
  const Prefetcher<Intent::write> to_write(pass.to, stack);
  std::array<Block, 2> blocks{};
  std::array<Carry, pass_depth> carries{};

  const int width = bytes_in_use(stack);

  // Rows count from the top of the tiles, of which the first is the tallest.
  const int64_t end = stack.tiles.front().height + depth;
  for (int64_t top = -depth; top < end && !stop.stop_requested(); top += block_rows) {
    read_block(pass.from, pass.edges, stack, top, blocks[0]);
    for (int stage = 0; stage < depth; ++stage) {
      // One row at each stage, so that the requests overlap the arithmetic.
      to_read.ask_for_row(top + block_rows + stage);
      to_write.ask_for_row(top - depth + stage);
      Block& in = blocks[stage % 2];
      if (!ghosts.empty()) ghosts.restore(carries[stage], in, top - stage);
      join_sheets(stack.shape, carries[stage], in);
      run_stage(pass.program, carries[stage], in, blocks[1 - stage % 2], width);
    }
    write_block(blocks[depth % 2], stack, top - depth, pass.to);
  }
}

void repeat_stage(const RuleProgram& program, int64_t stages) {
  std::array<Block, 2> blocks{};
  Carry carry{};
  for (int64_t stage = 0; stage < stages; ++stage) {
    run_stage(program, carry, blocks[stage % 2], blocks[1 - stage % 2], plane_bytes);
  }
  asm volatile("" : : "r"(blocks.data()) : "memory");  // Or the compiler could drop it all.
}

int64_t compiled_target() { return HWY_TARGET; }

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplife::cpu::simd {

HWY_EXPORT(stream_stack);
HWY_EXPORT(repeat_stage);
HWY_EXPORT(compiled_target);

void advance_stack(const Pass& pass, const Stack& stack, const std::stop_token& stop) {
  HWY_DYNAMIC_DISPATCH(stream_stack)(pass, stack, stop);
}

void run_stages(const RuleProgram& program, int64_t stages) {
  HWY_DYNAMIC_DISPATCH(repeat_stage)(program, stages);
}

namespace {

// Remembered, because choosing one hides the others from Highway.
const std::vector<int64_t>& supported_targets() {
  static const std::vector<int64_t> supported = hwy::SupportedAndGeneratedTargets();
  return supported;
}

std::string name_of(int64_t target) {
  return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target);
}

}  // namespace

std::vector<std::string> targets() {
  std::vector<std::string> names;
  std::ranges::transform(supported_targets(), std::back_inserter(names), name_of);
  return names;
}

std::vector<CompiledPipeline> compiled_pipelines() {
  std::vector<CompiledPipeline> pipelines;
  for (const int64_t target : supported_targets()) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    // A build for one target has tables of one entry.
    const size_t index =
        std::min(chosen.GetIndex(), std::size(HWY_DISPATCH_TABLE(stream_stack)) - 1);
    pipelines.push_back({name_of(HWY_DISPATCH_TABLE(compiled_target)[index]()),
                         HWY_DISPATCH_TABLE(stream_stack)[index],
                         HWY_DISPATCH_TABLE(repeat_stage)[index]});
  }
  return pipelines;
}

std::string current_target() { return name_of(HWY_DYNAMIC_DISPATCH(compiled_target)()); }

void choose_target(const std::string& name) {
  const auto target = std::ranges::find(supported_targets(), name, name_of);
  if (target == supported_targets().end()) throw Error("this CPU cannot run " + name);
  hwy::SetSupportedTargetsForTest(*target);
}

}  // namespace warplife::cpu::simd
#endif
