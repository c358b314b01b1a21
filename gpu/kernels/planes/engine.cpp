#include "gpu/kernels/planes/engine.hpp"

#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/kernels/planes/job.hpp"
#include "gpu/kernels/planes/kernels.hpp"
#include "gpu/kernels/planes/rules.hpp"
#include "gpu/maps/maps.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

// A smaller board spends its time on launches, whatever the circuit.
constexpr int64_t cells_worth_compiling = int64_t{1} << 16;

uint64_t seam_bytes(Size size, const Rule& rule) {
  return size.height * rule.planes() * seam_columns * sizeof(Group);
}

class PlanesEngine final : public DeviceEngine {
 public:
  PlanesEngine(const BoardSpec& spec, PlanesMeans means)
      : DeviceEngine(spec, Layout::groups),
        means_(std::move(means)),
        circuit_(plane_circuit_of(spec.rule)),
        two_states_(two_state_part(spec.rule), Stream()) {
    if (spec.rule.file()) {
      const CountingTable table = as_counting_table(spec.rule.file()->tree).value();
      counted_ = table.counted;
      outcomes_.reserve(table.outcomes.size() * sizeof(uint64_t));
      Stream().copy(outcomes_.as<void>(), table.outcomes.data(), outcomes_.bytes());
    }
    PlanesEngine::prepare_for(spec.size);
  }

  int generations_per_pass() const override { return full_.plan.generations; }

  Workload workload() const override {
    const Plan& plan = full_.plan;
    const double words = static_cast<double>(spec().size.cells()) / 32;
    const int rows = band_rows(plan) + 2 * plan.generations;
    const double words_issued = static_cast<double>(strip_blocks(board().width, plan.pieces)) *
                                strip_threads * group_words * rows;
    constexpr double shifts = 2.0 / group_words;
    return {.launches = (plan.launches() + (needs_seams() ? 1.0 : 0)) / plan.generations,
            .bytes = words * board().planes * 2 * sizeof(uint32_t) / plan.generations,
            .operations = words * full_.gates,
            .kernel = full_.kernel->resources(launch_shape(1)),
            .repeated_operations = words_issued * (full_.gates + shifts) - words * full_.gates,
            .launches_early = true};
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

  static int band_rows(const Plan& plan) { return std::get<StripPlan>(plan.shape).band_rows; }

  // Of one generation, whatever is asked for, if the rule's own circuit cannot be had.
  Pass make_pass(Size size, int generations) {
    const auto pass = [&](std::shared_ptr<const Kernel> kernel, double gates, int depth) {
      return Pass{plan_strips({size, means_.multiprocessors, gates, depth}), std::move(kernel),
                  gates};
    };
    if (means_.compile) {
      const std::optional<Pass> own = if_it_compiles([&] {
        return pass(means_.compile(circuit_.kernel(generations)), circuit_.gates, generations);
      });
      if (own) return *own;
      means_.compile = nullptr;
    }
    const BuiltinPlanes builtin = builtin_planes(spec().rule);
    return pass(builtin.kernel, builtin.gates, 1);
  }

  void prepare_for(Size size) override {
    // A mirror image stands in for clamped edges only while it stays one: see fused/beyond.cuh.
    const bool mirror_breaks =
        edges() == Edges::clamp && !spec().rule.file() && !spec().rule.mirror_symmetric();
    const bool too_low = size.height < std::max(circuit_.depth, strip_row_step);
    Pass full = make_pass(size, mirror_breaks || too_low ? 1 : circuit_.depth);
    seams_.reserve(seam_bytes(size, spec().rule));
    full_ = std::move(full);
    single_ = {};
  }

  // Each length of pass would be another kernel to compile.
  int short_pass(int /*left_over*/) const override { return 1; }

  void prepare_pass(int /*generations*/) override {
    if (!single_.kernel) single_ = make_pass(spec().size, 1);
  }

  bool needs_seams() const { return !is_stored(board(), -1); }

  Launch launch_shape(int bands) const {
    return {dim3(strip_blocks(board().width, bands)), dim3(strip_threads), stream(), 0, true};
  }

  void launch_pass(const Board& from, const Board& to, int generations) override {
    const auto& [plan, kernel, gates] = generations == full_.plan.generations ? full_ : single_;
    if (needs_seams()) {
      Board all_rows = from.plane(0);
      all_rows.height *= from.planes;
      assemble_seams(all_rows, seams_.as<Group>(), stream());
    }
    const int per_launch = plan.pieces_per_launch();
    for (int first = 0; first < plan.pieces; first += per_launch) {
      if (!wants_launch()) continue;
      const int bands = std::min(per_launch, plan.pieces - first);
      PlanesJob job{
          {from, to, seams_.as<Group>(), two_states_.get(), band_rows(plan), first, bands},
          {spec().rule.states(), counted_, outcomes_.as<uint64_t>()}};
      kernel->launch(launch_shape(bands), &job);
    }
  }

  PlanesMeans means_;
  PlaneCircuit circuit_;
  RuleOnDevice two_states_;
  int counted_ = 0;
  DeviceBuffer outcomes_;
  DeviceBuffer seams_;
  Pass full_;
  Pass single_;  // For what is left when the generations are no multiple of a full pass.
};

}  // namespace

std::unique_ptr<Engine> make_planes_with(const BoardSpec& spec, PlanesMeans means) {
  return std::make_unique<PlanesEngine>(spec, std::move(means));
}

EngineInfo planes_engine() {
  return {.processor = device_processor(),
          .guess = Guess{.generation = Seconds(1e-6),
                         .cell = Seconds(3.5e-14),
                         .copy = Seconds(2e-12),
                         .compile = Seconds(1)},
          .bytes_needed =
              [](Size size, const Rule& rule) {
                return 2 * board_bytes(size, Layout::groups, rule.planes()) +
                       seam_bytes(size, rule);
              },
          .factory =
              [](const BoardSpec& spec, const EngineOptions&) {
                PlanesMeans means{.multiprocessors = device().info.multiprocessors};
                if (spec.size.cells() >= cells_worth_compiling && !nvrtc_unavailable()) {
                  means.compile = rule_kernel;
                }
                return make_planes_with(spec, std::move(means));
              }};
}

}  // namespace warplife::gpu
