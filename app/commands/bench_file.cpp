#include "app/commands/bench_file.hpp"

#include <algorithm>

#include "app/commands/advance.hpp"
#include "app/commands/bench.hpp"
#include "app/commands/cold_report.hpp"
#include "app/machine/machine.hpp"
#include "app/options/starting_board.hpp"
#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/digits.hpp"
#include "core/life/dense/growth.hpp"
#include "cpu/simd/targets.hpp"

namespace warplife {
namespace {

// A dense engine's pace hardly improves, so it shows early whether the engine will be in time.
void give_up_if_hopeless(const ColdRun& run, const BenchFileOptions& options) {
  const Seconds patience = options.patience;
  const bool too_slow = run.dense && run.time > patience / 30 &&
                        ratio(run.generations, options.generations) < run.time / patience;
  if (run.time < patience && !too_slow) return;
  throw LimitReached(
      fmt::format("it would take over {:g} s; name it with --engine to wait", patience.count()));
}

// An open board that is replaced within a slice leaves it unclear how many cells were computed.
Int longest_slice(const World& world, const Int& left) {
  if (world.engine() == nullptr || !world.spec().edges.grows()) return left;
  const auto [width, height] = world.spec().size;
  return std::min<Int>(
      left, std::max(least_headroom(world.spec().rule), std::min(width, height) / 16 / 64 * 64));
}

void time_from_cold(ColdRun& run, World& world, const BenchFileOptions& options,
                    const std::stop_token& stop) {
  // A longer budget lets hashlife leap further, and nobody is looking at the board.
  const Seconds budget(run.dense ? 0.1 : 1);
  ProgressBar bar;
  const Instant start = clock_now();
  run.failure = advance_by_slices(world, options.generations, stop, [&](const Int& left) {
    if (options.bench.engines.empty()) give_up_if_hopeless(run, options);
    const Progress slice = world.advance_slice(longest_slice(world, left), budget, stop);
    run.time = clock_now() - start;
    run.generations += slice.generations;
    if (run.dense) run.cells += to_double(slice.generations * world.area().cells());
    bar.update(ratio(run.generations, options.generations),
               run.engine + " at generation " + short_number(world.generation()));
  });
  if (!run.failure) run.extent = world.live_extent();
}

ColdRun run_one(const EngineTable& table, const EngineInfo& info, const Start& start,
                const BenchFileOptions& options, const std::stop_token& stop) {
  const auto& pattern = std::get<Pattern>(start);
  ColdRun run{.engine = info.name,
              .dense = info.dense(),
              .failure = obstacle(info, pattern.spec(), pattern.cells.bounds())};
  if (run.failure) return run;
  try {
    World world(table, {info.name, options.bench.engine_options}, start);
    time_from_cold(run, world, options, stop);
  } catch (const OutOfMemory& shortage) {
    run.failure = shortage.what();
  }
  return run;
}

std::string describe(const ColdRun& run) {
  const auto& [population, bounds] = run.extent;
  return fmt::format("{} ends with {} cells in {} at {},{}", run.engine, population,
                     format_size(bounds), bounds.x, bounds.y);
}

void throw_if_failed(const ColdReport& report, bool named) {
  if (!report.complete) throw Error("interrupted");
  const ColdRun* first = nullptr;
  for (const ColdRun& run : report.runs) {
    if (run.failure) {
      if (named) throw Error(fmt::format("{} did not finish: {}", run.engine, *run.failure));
    } else if (first == nullptr) {
      first = &run;
    } else if (run.extent != first->extent) {
      throw Error(fmt::format("the engines disagree: {}, but {}", describe(*first), describe(run)));
    }
  }
  if (first == nullptr) throw Error("no engine finished");
}

}  // namespace

void bench_file(const BenchFileOptions& options, const EngineTable& engines) {
  const BenchOptions& bench = options.bench;
  if (bench.simd) cpu::simd::choose_target(*bench.simd);
  StartingBoard board = starting_board(options.board);
  suit_engines(board, bench, engines);
  const auto& pattern = std::get<Pattern>(board.start);
  const BoardSpec spec = pattern.spec();
  const Box live = pattern.cells.bounds();

  EngineTable table =
      with_kernels(bench.engines.empty() ? engines_for(spec.rule, engines) : engines, bench.kernels,
                   dense_board(spec, live));
  if (!bench.engines.empty()) table = named_engines(bench, table, {spec}, live);

  const Interruption interruption;
  const std::stop_token stop = interruption.token();
  ColdReport report{.file = *options.board.file, .spec = spec, .generations = options.generations};
  for (const EngineInfo& info : table) {
    if (stop.stop_requested()) break;
    report.runs.push_back(run_one(table, info, board.start, options, stop));
  }
  report.complete = !stop.stop_requested();

  write_standard_output(
      cold_report(report, this_machine(bench.engine_options, std::nullopt), bench.style));
  if (bench.style == OutputStyle::csv) {
    for (const std::string& line : unfinished(report)) print_warning(line);
  }
  throw_if_failed(report, !bench.engines.empty());
}

}  // namespace warplife
