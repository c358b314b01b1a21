#include "gpu/kernels/fused/engine.hpp"

#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/kernels/fused/jobs.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/kernels/fused/plan.hpp"
#include "gpu/maps/maps.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

KernelSet kernels_for(const Rule& rule, FusedMeans means) {
  if (rule == Rule(conway)) return conway_kernels();
  if (means.has_nvrtc) return compiled_kernels(rule);
  return rule.life_like() ? any_counts_kernels() : any_table_kernels();
}

uint64_t seam_bytes(Size size) {
  return suits_strips(size) ? size.height * seam_columns * sizeof(Group) : 0;
}

class FusedEngine final : public DeviceEngine {
 public:
  FusedEngine(const BoardSpec& spec, FusedMeans means)
      : DeviceEngine(spec, Layout::groups), means_(means), kernels_(kernels_for(spec.rule, means)) {
    FusedEngine::prepare_for(spec.size);
  }

  int generations_per_pass() const override { return full_.plan.generations; }

  Workload workload() const override {
    const Plan& plan = full_.plan;
    const double words = static_cast<double>(spec().size.cells()) / 32;
    const Launch shape = launch_shape(plan, 1);
    return {.launches = (plan.launches() + (needs_seams(plan) ? 1.0 : 0)) / plan.generations,
            .bytes = words * 2 * sizeof(uint32_t) / plan.generations,
            .operations = words * full_.gates,
            .kernel = full_.kernel->resources(shape),
            .repeated_operations = operations_issued(inputs(spec().size), plan) / plan.generations -
                                   words * full_.gates,
            .cache_operations = cache_turns(inputs(spec().size), plan) / plan.generations,
            .launches_early = true,
            .source = std::holds_alternative<TilePlan>(plan.shape) ? "tiles.cuh" : "strips.cuh"};
  }

  std::shared_ptr<const WorkMap> work_map() const override {
    return fused_map(board(), full_.plan);
  }

 private:
  struct Pass {
    Plan plan;
    std::shared_ptr<const Kernel> kernel;
    double gates = 0;
  };

  PlanInputs inputs(Size size) const {
    return {size,           means_.multiprocessors, kernels_.gates,
            kernels_.depth, means_.force_strips,    kernels_.tile_kinds};
  }

  Pass pass_for(const Plan& plan) const {
    const auto* tile = std::get_if<TilePlan>(&plan.shape);
    const bool dead = edges() == Edges::dead;
    return {plan,
            tile != nullptr ? kernels_.tiles(tile->rows_per_thread, dead) : kernels_.strips(dead),
            kernels_.gates};
  }

  // If the rule's own circuit fails to compile or load, this plans again for the built-in ones.
  Pass make_pass(Size size, Plan (*planner)(const PlanInputs&, int), int generations) {
    const auto planned = [&] { return pass_for(planner(inputs(size), generations)); };
    if (means_.has_nvrtc) {
      if (const std::optional<Pass> own = if_it_compiles(planned)) return *own;
      means_.has_nvrtc = false;
      kernels_ = kernels_for(spec().rule, means_);
    }
    return planned();
  }

  void prepare_for(Size size) override {
    // A mirror image stands in for clamped edges only as long as it stays one: see beyond.cuh.
    const bool mirror_breaks = spec().edges == Edges::clamp && !spec().rule.mirror_symmetric();
    Pass full = make_pass(size, plan_best_pass, mirror_breaks ? 1 : max_tile_generations);
    seams_.reserve(seam_bytes(size));
    if (seams_.bytes() > 0) {
      check(cudaMemsetAsync(seams_.as<void>(), 0, sizeof(Group), stream()), "clear memory");
    }
    full_ = std::move(full);
    short_ = {};
  }

  void prepare_pass(int generations) override {
    if (generations != full_.plan.generations && generations != short_.plan.generations) {
      short_ = make_pass(spec().size, plan_pass, generations);
    }
  }

  bool needs_seams(const Plan& plan) const {
    return std::holds_alternative<StripPlan>(plan.shape) && !is_stored(board(), -1);
  }

  Launch launch_shape(const Plan& plan, int pieces) const {
    if (const auto* tile = std::get_if<TilePlan>(&plan.shape)) {
      return {dim3(pieces), dim3(tile->threads), stream(),
              static_cast<unsigned>(tile->threads * tile_shared_bytes_per_thread), true};
    }
    return {dim3(strip_blocks(board().width, pieces)), dim3(strip_threads), stream(), 0, true};
  }

  void launch_pass(const Board& from, const Board& to, int generations) override {
    const auto& [plan, kernel, gates] = generations == full_.plan.generations ? full_ : short_;
    if (needs_seams(plan)) assemble_seams(from, seams_.as<Group>(), stream());
    const int per_launch = plan.pieces_per_launch();
    for (int first = 0; first < plan.pieces; first += per_launch) {
      if (!wants_launch()) continue;
      const int pieces = std::min(per_launch, plan.pieces - first);
      if (const auto* tile = std::get_if<TilePlan>(&plan.shape)) {
        TileJob job{from, to, rule(), generations, tile->lanes, tile->tiles_across, first};
        kernel->launch(launch_shape(plan, pieces), &job);
      } else {
        const int band_rows = std::get<StripPlan>(plan.shape).band_rows;
        StripJob job{from, to, seams_.as<Group>(), rule(), band_rows, first, pieces};
        kernel->launch(launch_shape(plan, pieces), &job);
      }
    }
  }

  FusedMeans means_;
  KernelSet kernels_;
  DeviceBuffer seams_;
  Pass full_;
  Pass short_;  // For what is left when the generations are no multiple of a full pass.
};

}  // namespace

std::unique_ptr<Engine> make_fused_with(const BoardSpec& spec, FusedMeans means) {
  return std::make_unique<FusedEngine>(spec, means);
}

EngineInfo fused_engine() {
  return {.processor = device_processor(),
          .rules = RuleSupport::plain,
          .guess = Guess{.generation = Seconds(2e-7),
                         .cell = Seconds(1.8e-14),
                         .copy = Seconds(1e-12),
                         .compile = Seconds(0.6)},
          .bytes_needed =
              [](Size size, const Rule&) {
                return 2 * board_bytes(size, Layout::groups) + seam_bytes(size);
              },
          .factory =
              [](const BoardSpec& spec, const EngineOptions&) {
                const bool has_nvrtc = spec.rule != Rule(conway) && !nvrtc_unavailable();
                return make_fused_with(spec, {device().info.multiprocessors, has_nvrtc});
              }};
}

}  // namespace warplife::gpu
