// A bit for each cell, a vector of cells for each instruction, and every core.
//
// Read tiling.hpp for how the board is shared out, layout.hpp for how cells are held,
// circuit_inl.hpp for the rule, and pipeline.cpp for how they come together. What limits it is the
// number of vector logic instructions that a core can issue.
#include "cpu/simd/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/life/partial_advance.hpp"
#include "core/life/state_looks.hpp"
#include "cpu/engines.hpp"
#include "cpu/probe.hpp"
#include "cpu/simd/survey.hpp"
#include "cpu/simd/tiling.hpp"
#include "cpu/sources.hpp"
#include "cpu/workers.hpp"

namespace warplife::cpu {
namespace {

// Waking a thread takes about as long as a pass over this many cells.
constexpr int64_t cells_worth_a_thread = int64_t{1} << 19;

int threads_for(Size size, const EngineOptions& options) {
  return std::clamp<int64_t>(size.cells() / cells_worth_a_thread, 1, options.thread_count());
}

class SimdEngine final : public Engine {
 public:
  SimdEngine(const BoardSpec& spec, int threads, simd::CompiledPipeline pipeline, double gates)
      : Engine(spec),
        pipeline_(std::move(pipeline)),
        gates_(gates),
        threads_(threads),
        program_(simd::compile(spec.rule, pipeline_.target)),
        tiling_(spec.size, edges(), threads),
        cells_(spec.size, spec.rule.planes()),
        next_(spec.size, spec.rule.planes()),
        workers_(threads) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    const Instant start = clock_now();
    int64_t done = 0;
    while (done < generations) {
      const int depth = std::min<int64_t>(generations - done, simd::pass_depth);
      const simd::Pass pass{cells_, next_, edges(), program_, depth};
      try {
        workers_.run(tiling_.stacks(), [&](int64_t stack) {
          if (!stop.stop_requested()) pipeline_.advance_stack(pass, tiling_.stack(stack), stop);
        });
      } catch (const std::bad_alloc&) {
        throw PartialAdvance(done);
      }
      if (stop.stop_requested()) break;
      std::swap(cells_, next_);
      done += depth;
    }
    return {done, clock_now() - start};
  }

  int generations_per_pass() const override { return simd::pass_depth; }

  Bitmap read(Rect area) const override { return cells_.crop(area); }
  void write(Point corner, const Bitmap& cells) override { cells_.paste(corner, cells); }
  void fill(Rect area, Soup soup) override { simd::fill(cells_, area, soup, workers_); }
  LiveCells live_cells() const override { return simd::live_cells(cells_, workers_); }

  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    if (cells_.planes() > 1) {
      return simd::reduce_in_colour(cells_, region, state_colours(spec().rule), workers_);
    }
    return std::make_shared<HostViewImage>(region.texels.size(),
                                           simd::reduce(cells_, region, workers_));
  }

  Workload workload() const override {
    const auto cells = static_cast<double>(spec().size.cells());
    return {.bytes = 2 * cells_.planes() * cells / 8 / simd::pass_depth,
            .operations = operations_for(cells),
            .repeated_operations = operations_for(tiling_.cells_computed() - cells)};
  }

  std::optional<HardwareLimits> measure_own_limits() override {
    const std::span<const uint64_t> from = cells_.words();
    const auto copy = [&](int64_t repeats) {
      workers_.run(threads_, [&](int64_t thread) {
        const size_t first = from.size() * thread / threads_;
        const size_t count = from.size() * (thread + 1) / threads_ - first;
        for (int64_t i = 0; i < repeats; ++i) {
          std::ranges::copy(from.subspan(first, count), next_.words().subspan(first).begin());
        }
      });
    };
    const auto compute = [&](int64_t repeats) {
      workers_.run(threads_, [&](int64_t) { pipeline_.run_stages(program_, repeats); });
    };
    constexpr double block_cells = simd::sheets * simd::sheet_span * simd::block_rows;
    return HardwareLimits{
        .bytes_per_second = best_rate(2.0 * static_cast<double>(from.size_bytes()), copy),
        .operations_per_second = best_rate(threads_ * operations_for(block_cells), compute)};
  }

 private:
  double operations_for(double cells) const { return gates_ * cells / 32; }

  simd::CompiledPipeline pipeline_;
  double gates_;
  int threads_;
  simd::RuleProgram program_;
  simd::Tiling tiling_;
  Bitmap cells_;
  Bitmap next_;  // A pass that is stopped leaves cells_ as it was.
  mutable Workers workers_;
};

std::unique_ptr<Engine> two_state_engine(const simd::CompiledPipeline& pipeline,
                                         const BoardSpec& spec, const EngineOptions& options) {
  const double gates = simd::compile(spec.rule, pipeline.target).gate_count;
  return simd::engine_around(pipeline, gates, spec, options);
}

}  // namespace

uint64_t simd::bytes_needed(Size size, const Rule& rule) {
  return 2 * Bitmap::bytes_for(size) * rule.planes();
}

std::unique_ptr<Engine> simd::engine_around(CompiledPipeline pipeline, double gates,
                                            const BoardSpec& spec, const EngineOptions& options) {
  return std::make_unique<SimdEngine>(spec, threads_for(spec.size, options), std::move(pipeline),
                                      gates);
}

EngineInfo simd_engine() {
  return {
      .name = "cpu-simd",
      .idea =
          "Every core runs bitwise adders on vectors of one-bit cells, sixteen generations for "
          "each trip through memory. It is limited by how many vector instructions a core can "
          "issue.",
      .processor = host_processor(),
      .rules = RuleSupport::plain,
      .preference = Preference::everywhere(20),
      .guess = Guess{.generation = Seconds(1e-7), .cell = Seconds(6e-12), .copy = Seconds(3e-11)},
      .bytes_needed = simd::bytes_needed,
      .sources = sources({"simd/engine.cpp", "simd/"}),
      .factory = [](const BoardSpec& spec,
                    const EngineOptions& options) { return two_state_engine({}, spec, options); },
  };
}

EngineTable simd_variants(Size board, const EngineOptions& options) {
  std::vector counts = {threads_for(board, options)};
  if (counts.front() > 1) counts.push_back(1);
  EngineTable variants;
  for (const simd::CompiledPipeline& pipeline : simd::compiled_pipelines()) {
    for (const int threads : counts) {
      EngineInfo& info = variants.emplace_back(simd_engine());
      info.name +=
          fmt::format(" {}, {} thread{}", pipeline.target, threads, threads == 1 ? "" : "s");
      info.factory = [=](const BoardSpec& spec, const EngineOptions&) {
        return two_state_engine(pipeline, spec, {.threads = threads});
      };
    }
  }
  variants.erase(variants.begin());
  return variants;
}

}  // namespace warplife::cpu
