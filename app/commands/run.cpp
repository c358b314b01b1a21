#include "app/commands/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "app/commands/advance.hpp"
#include "app/commands/run_output.hpp"
#include "app/commands/until_settled.hpp"
#include "app/options/starting_board.hpp"
#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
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
// The others lose nothing by short slices, and an end is noticed only between them.
constexpr Seconds watched_slice_budget{0.02};

struct Outcome {
  Progress advanced;
  std::optional<std::string> cut_short;  // The reason.
  bool until_settled = false;
  std::optional<Ending> ending;

  double ms_per_generation() const {
    return advanced.generations == 0 ? 0 : in_ms(measure::time_a_generation(advanced));
  }
};

SharedStart make_start(const RunOptions& options, const EngineTable& engines) {
  StartingBoard board = starting_board(options.board);
  suit_engine(board, engines, options.engine.name);
  for (const std::string& warning : board.warnings) print_warning(warning);
  return std::make_shared<const Start>(std::move(board.start));
}

Outcome advance(World& world, const Int& generations, std::optional<UntilSettled>& watch,
                const std::stop_token& stop) {
  Outcome outcome{.until_settled = watch.has_value()};
  const Int limit = world.generation() + generations;
  ProgressBar progress;
  const auto slice = [&](const Int& left) {
    const bool watched = watch && !world.engine_info().leaps;
    outcome.advanced +=
        world.advance_slice(left, watched ? watched_slice_budget : slice_budget, stop);
    progress.update(ratio(outcome.advanced.generations, generations),
                    "generation " + short_number(world.generation()));
    if (watch) watch->after_slice(world, stop);
  };
  outcome.cut_short =
      advance_by_slices(world, generations, stop, slice, [&] { return watch && watch->noticed(); });
  if (!watch || outcome.cut_short) return outcome;
  outcome.cut_short = what_cuts_short([&] {
    progress.update(1, "finding where it settled");
    outcome.ending = watch->conclude(world, limit, stop);
    return outcome.ending || !stop.stop_requested();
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
  Json result = {{"generation", json_of(world.generation())},
                 {"population", json_of(population)},
                 {"states", states},
                 {"width", json_of(board.width)},
                 {"height", json_of(board.height)},
                 {"edges", to_string(spec.edges)},
                 {"rule", to_string(spec.rule)},
                 {"engine", world.engine_info().name},
                 {"bounds", json_of(bounds)},
                 {"ms_per_generation", outcome.ms_per_generation()}};
  if (outcome.until_settled) {
    result["settled_at"] = outcome.ending ? json_of(outcome.ending->since) : Json();
    result["period"] = outcome.ending ? json_of(outcome.ending->period) : Json();
  }
  return measure::dump(result) + "\n";
}

std::string in_words(const Ending& ending) {
  if (ending.died) return ending.ships ? "only ships are left" : "died";
  return (ending.period == 1 ? "frozen" : fmt::format("period {}", ending.period)) +
         (ending.ships ? ", but for ships that escape" : "");
}

std::string as_text(const World& world, const Outcome& outcome) {
  const auto [population, bounds] = world.live_extent();
  const BoardSpec spec = world.spec();
  std::string text;
  const auto row = [&text](std::string_view label, const auto& value) {
    text += fmt::format("{:<12}{}\n", label, value);
  };
  row("generation", world.generation());
  if (outcome.until_settled)
    row("settled", outcome.ending ? in_words(*outcome.ending) : "not proven");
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
  SharedStart start = make_start(options, engines);
  World world(engines, options.engine, *start, options.generations);
  std::optional<UntilSettled> watch;
  if (options.until_settled) watch.emplace(engines, start, world);
  start.reset();
  if (options.output) check_room_to_save(world, options.generations, *options.output);
  const Interruption interruption;
  const Outcome outcome = advance(world, options.generations, watch, interruption.token());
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
