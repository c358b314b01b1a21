#include "app/commands/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <new>
#include <nlohmann/json.hpp>
#include <system_error>

#include "app/commands/run_output.hpp"
#include "app/interruption.hpp"
#include "app/starting_board.hpp"
#include "app/terminal.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/units.hpp"
#include "core/formats/formats.hpp"
#include "core/life/world_growth.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

struct Outcome {
  Advanced advanced;
  std::optional<std::string> cut_short;  // The reason.

  double ms_per_generation() const {
    return advanced.generations == 0 ? 0 : 1000 * advanced.elapsed.count() / advanced.generations;
  }
};

World make_world(const RunOptions& options, const EngineTable& engines) {
  const StartingBoard board =
      starting_board(options.board, options.engine.name.empty()
                                        ? engines
                                        : EngineTable{find_engine(engines, options.engine.name)});
  for (const std::string& warning : board.warnings) print_warning(warning);
  return {engines, options.engine, board.start};
}

// Works in slices that last long enough to cost nothing, and are short enough to show progress.
Outcome advance(World& world, int64_t generations, const std::stop_token& stop) {
  constexpr Seconds slice_time(0.1);
  Outcome outcome;
  Advanced& total = outcome.advanced;
  ProgressBar progress;
  int64_t passes = 1;
  try {
    while (total.generations < generations && !stop.stop_requested()) {
      const int64_t left = generations - total.generations;
      const int64_t pass = world.engine().generations_per_pass();
      const Advanced slice = world.advance(passes > left / pass ? left : passes * pass, stop);
      total.generations += slice.generations;
      total.elapsed += slice.elapsed;
      if (slice.elapsed < slice_time && passes <= left / 2) passes *= 2;
      if (slice.elapsed > 4 * slice_time) passes = divide_up(passes, 2);
      progress.update(static_cast<double>(total.generations) / generations,
                      fmt::format("generation {}", world.generation()));
    }
    if (total.generations < generations) outcome.cut_short = "interrupted";
  } catch (const OutOfMemory& shortage) {
    outcome.cut_short = shortage.what();
  } catch (const std::bad_alloc&) {
    outcome.cut_short = "out of memory";
  } catch (const std::system_error& refusal) {
    // A larger board's threads need memory too.
    outcome.cut_short = fmt::format("out of memory or threads ({})", refusal.what());
  } catch (const LimitReached& limit) {
    outcome.cut_short = limit.what();
  }
  return outcome;
}

std::string as_json(const World& world, const Outcome& outcome) {
  using Json = nlohmann::ordered_json;
  const auto [population, bounds] = world.census();
  const BoardSpec spec = world.spec();
  const Json box = {
      {"x", bounds.x}, {"y", bounds.y}, {"width", bounds.width}, {"height", bounds.height}};
  const Json result = {{"generation", world.generation()},
                       {"population", population},
                       {"width", spec.size.width},
                       {"height", spec.size.height},
                       {"edges", to_string(spec.edges)},
                       {"rule", to_string(spec.rule)},
                       {"engine", world.engine_info().name},
                       {"bounds", population == 0 ? Json() : box},
                       {"ms_per_generation", outcome.ms_per_generation()}};
  return result.dump() + "\n";
}

std::string as_text(const World& world, const Outcome& outcome) {
  const auto [population, bounds] = world.census();
  const BoardSpec spec = world.spec();
  std::string text;
  const auto row = [&text](std::string_view label, const auto& value) {
    text += fmt::format("{:<12}{}\n", label, value);
  };
  row("generation", world.generation());
  row("population", population);
  if (population > 0) {
    row("bounds", fmt::format("{} at {},{}", format_size(bounds.size()), bounds.x, bounds.y));
  }
  if (spec.edges != Edges::open) row("size", format_size(spec.size));
  row("edges", to_string(spec.edges));
  row("rule", to_string(spec.rule));
  row("engine", world.engine_info().name);
  if (outcome.advanced.generations > 0) {
    row("time", measure::format_figure(outcome.ms_per_generation()) + " ms a generation");
  }
  return text;
}

std::string whereabouts(const SaveOutcome& saved) {
  if (!saved.path) return "";
  if (saved.path == "-") return ", and wrote it to the standard output";
  return fmt::format(", and saved it to {}{}", saved.path->string(),
                     saved.failure ? " instead" : "");
}

void run_and_report(const RunOptions& options, const EngineTable& engines) {
  if (options.output) check_save_path(*options.output);
  World world = make_world(options, engines);
  if (options.output) check_room_to_save(world, options.generations, *options.output);
  const Interruption interruption;
  const Outcome outcome = advance(world, options.generations, interruption.token());
  const SaveOutcome saved = options.output ? save_or_rescue(world, *options.output) : SaveOutcome{};

  std::vector<std::string> failures;
  if (outcome.cut_short) failures.push_back(*outcome.cut_short);
  if (saved.failure) failures.push_back(*saved.failure);
  if (options.output != "-") {
    const std::string report = options.json ? as_json(world, outcome) : as_text(world, outcome);
    // A hang-up takes the terminal or the pipe with it, and there is still something to say.
    if (!failures.empty()) std::signal(SIGPIPE, SIG_IGN);
    try {
      write_standard_output(report);
    } catch (const Error& failure) {
      failures.emplace_back(failure.what());
    }
  }
  if (failures.empty()) return;
  throw Error(fmt::format("{}; {} generation {}{}", fmt::join(failures, "; "),
                          outcome.cut_short ? "stopped at" : "reached", world.generation(),
                          whereabouts(saved)));
}

}  // namespace

void run_board(const RunOptions& options, const EngineTable& engines) {
  try {
    run_and_report(options, engines);
  } catch (const DeviceLost& fault) {
    throw Error(
        fmt::format("the GPU failed and the board was lost with it ({}); run again, or "
                    "use --engine cpu-simd",
                    fault.what()));
  }
}

}  // namespace warplife
