#include "app/commands/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "app/commands/advance.hpp"
#include "app/commands/run_output.hpp"
#include "app/interruption.hpp"
#include "app/starting_board.hpp"
#include "app/terminal.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/digits.hpp"
#include "core/base/units.hpp"
#include "core/formats/formats.hpp"
#include "core/measure/json.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::Json;
using measure::json_of;

// hashlife sizes its leaps by this: long enough for full speed, and short enough to show progress.
constexpr Seconds slice_budget{0.25};

struct Outcome {
  Progress advanced;
  std::optional<std::string> cut_short;  // The reason.

  double ms_per_generation() const {
    return advanced.generations == 0 ? 0 : in_ms(measure::time_a_generation(advanced));
  }
};

World make_world(const RunOptions& options, const EngineTable& engines) {
  StartingBoard board = starting_board(options.board);
  suit_engine(board, engines, options.engine.name);
  for (const std::string& warning : board.warnings) print_warning(warning);
  return {engines, options.engine, board.start, options.generations};
}

Outcome advance(World& world, const Int& generations, const std::stop_token& stop) {
  Outcome outcome;
  ProgressBar progress;
  outcome.cut_short = advance_by_slices(world, generations, stop, [&](const Int& left) {
    outcome.advanced += world.advance_slice(left, slice_budget, stop);
    progress.update(ratio(outcome.advanced.generations, generations),
                    "generation " + short_number(world.generation()));
  });
  return outcome;
}

std::string as_json(const World& world, const Outcome& outcome) {
  const auto [population, bounds] = world.live_extent();
  const BoardSpec spec = world.spec();
  // What happens to be allocated means something only to one who chose the engine.
  const bool has_board = world.engine() != nullptr && !world.choice().name.empty();
  const Box board = has_board ? world.area() : spanning_grid(spec, bounds);
  Json states = Json::object();
  const std::vector<Int> counts = world.state_counts();
  for (size_t state = 1; state < counts.size(); ++state) {
    if (counts[state] > 0) states[std::to_string(state)] = json_of(counts[state]);
  }
  const Json result = {{"generation", json_of(world.generation())},
                       {"population", json_of(population)},
                       {"states", states},
                       {"width", json_of(board.width)},
                       {"height", json_of(board.height)},
                       {"edges", to_string(spec.edges)},
                       {"rule", to_string(spec.rule)},
                       {"engine", world.engine_info().name},
                       {"bounds", json_of(bounds)},
                       {"ms_per_generation", outcome.ms_per_generation()}};
  return measure::dump(result) + "\n";
}

std::string as_text(const World& world, const Outcome& outcome) {
  const auto [population, bounds] = world.live_extent();
  const BoardSpec spec = world.spec();
  std::string text;
  const auto row = [&text](std::string_view label, const auto& value) {
    text += fmt::format("{:<12}{}\n", label, value);
  };
  row("generation", world.generation());
  row("population", population);
  if (population > 0) {
    row("bounds", fmt::format("{} at {},{}", format_size(bounds), bounds.x, bounds.y));
  }
  if (!spec.edges.grows()) row("size", format_size(spec.size));
  row("edges", to_string(spec.edges));
  if (!spec.edges.native()) row("grid", to_string(*grid_of(spec)));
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
