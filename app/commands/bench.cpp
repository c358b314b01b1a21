#include "app/commands/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/bench_table.hpp"
#include "app/machine/machine.hpp"
#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/base/atomic_file.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/wording.hpp"
#include "cpu/simd/targets.hpp"
#include "gpu/gpu.hpp"

namespace warplife {
namespace {

// The largest board that is verified whole.
constexpr Size default_size{4096, 4096};

measure::SweepPlan plan_of(const BenchOptions& options, const EngineTable& engines) {
  StartingBoard soup{SoupBoard{{.rule = options.rule}}};
  suit_engines(soup, options, engines);
  measure::SweepPlan plan{.edges = options.edges,
                          .rule = std::get<SoupBoard>(soup.start).spec.rule};
  for (const Size size : options.sizes) {
    if (std::ranges::count(plan.sizes, size) == 0) plan.sizes.push_back(size);
  }
  if (plan.sizes.empty()) plan.sizes = {default_size};
  return plan;
}

EngineTable entrants(const BenchOptions& options, const EngineTable& engines,
                     const measure::SweepPlan& plan) {
  if (options.engines.empty()) return measure::dense_engines(engines);
  std::vector<BoardSpec> boards;
  boards.reserve(plan.sizes.size());
  for (const Size size : plan.sizes) boards.push_back({size, plan.edges, plan.rule});
  return named_engines(options, engines, boards);
}

// A named engine gets the whole board however slow it is. In a crowd, it is timed on a crop.
measure::Settings settings_of(const BenchOptions& options) {
  measure::Settings settings{.options = options.engine_options, .mark_phase = mark_for_profiler};
  if (options.engines.empty()) settings.longest_generation = Seconds(0.15);
  return settings;
}

void print(const measure::Report& report, const measure::Machine& machine, OutputStyle style) {
  if (style == OutputStyle::table) return write_standard_output(bench_table(report, machine));
  if (style == OutputStyle::json) return write_standard_output(measure::to_json(report, machine));
  write_standard_output(measure::to_csv(report, machine));
  for (const auto& [engines, reason] : measure::absences(report.results)) {
    print_warning(fmt::format("{} did not run: {}", engines, reason));
  }
}

void throw_if_failed(const measure::Report& report, bool named) {
  if (report.state == measure::Report::State::cancelled) throw Error("interrupted");
  for (const measure::Measurement& result : report.results) {
    if (result.mismatch) {
      throw Error(fmt::format("{} is wrong: {}", result.engine, describe(*result.mismatch)));
    }
    if (named && result.obstacle) {
      throw Error(fmt::format("{} did not run: {}", result.engine, *result.obstacle));
    }
  }
  if (measure::series_of(report.results).empty()) {
    throw Error("no engine can run this board: " + report.results.front().obstacle.value());
  }
}

}  // namespace

void suit_engines(StartingBoard& board, const BenchOptions& options, const EngineTable& engines) {
  // A user's kernel is not in the table yet, and runs the rules that a new row does.
  for (const std::filesystem::path& path : options.kernels) {
    suit_engine(board, {{.name = kernel_name(path)}}, kernel_name(path));
  }
  for (const EngineInfo& info : engines) {
    if (std::ranges::count(options.engines, info.name) > 0) suit_engine(board, engines, info.name);
  }
  for (const std::string& warning : board.warnings) print_warning(warning);
}

EngineTable engines_for(const Rule& rule, EngineTable engines) {
  std::erase_if(engines, [&](const EngineInfo& info) {
    return !info.rules.runs(rule) && !(rule.plain() && info.rules.runs(Rule()));
  });
  return engines;
}

EngineTable named_engines(const BenchOptions& options, const EngineTable& engines,
                          const std::vector<BoardSpec>& boards, const Box& live) {
  std::vector<std::string> names = options.engines;
  for (const std::filesystem::path& path : options.kernels) names.push_back(kernel_name(path));
  EngineTable named;
  for (const std::string& name : names) {
    const EngineInfo& info = find_engine(engines, name);
    for (const BoardSpec& board : boards) {
      if (const auto reason = obstacle(info, board, live)) {
        throw Error(fmt::format("{} cannot run: {}", name, *reason));
      }
    }
    if (std::ranges::count(named, name, &EngineInfo::name) == 0) named.push_back(info);
  }
  return named;
}

void bench(const BenchOptions& options, const EngineTable& engines) {
  const measure::SweepPlan plan = plan_of(options, engines);
  const BoardSpec largest{std::ranges::max(plan.sizes, {}, &Size::cells), plan.edges, plan.rule};
  const EngineTable offered = options.engines.empty() ? engines_for(plan.rule, engines) : engines;
  const EngineTable table =
      entrants(options, with_kernels(offered, options.kernels, largest), plan);
  if (table.empty()) throw Error("no engine that keeps a board runs this rule");
  if (options.simd) cpu::simd::choose_target(*options.simd);

  // Before the engines, which may take nearly all of the GPU's memory.
  const bool any_gpu = std::ranges::any_of(table, &Processor::is_gpu, &EngineInfo::processor);
  const measure::Machine machine =
      this_machine(options.engine_options, any_gpu ? gpu::measure_limits() : std::nullopt);

  const Interruption interruption;
  ProgressBar bar;
  const auto show = [&](const measure::Report& so_far) {
    bar.update(so_far.progress, so_far.doing);
  };
  const measure::Report report =
      measure::sweep(table, plan, settings_of(options), show, interruption.token());
  bar.clear();
  print(report, machine, options.style);
  throw_if_failed(report, !options.engines.empty());
}

}  // namespace warplife
