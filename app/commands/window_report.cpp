#include "app/commands/window_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/machine/machine.hpp"
#include "core/base/units.hpp"
#include "core/measure/csv.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::Json;

Json if_dense(const WindowRun& run, double figure) {
  return run.headless.dense() ? Json(figure) : Json();
}

Json window_fields(const WindowRun& run) {
  return {{"width", run.framebuffer.width},
          {"height", run.framebuffer.height},
          {"interop", run.interop},
          {"frames", run.frame_ms.size()},
          {"frames_per_second", run.frames_per_second()},
          {"frame_ms_median", run.percentile(0.5)},
          {"frame_ms_p99", run.percentile(0.99)},
          {"share_of_frames_in_budget", run.share_in_budget()},
          {"cells_per_second", if_dense(run, run.cells_per_second())},
          {"share_of_headless", if_dense(run, run.share_of_headless())},
          {"checkpoint_share", run.checkpoint_share},
          {"live_ms_per_generation", run.live_ms},
          {"generations_per_second", run.generations_per_second()},
          {"views_per_second", run.views_per_second},
          {"watch_share", run.watch_share}};
}

// What `bench --json` prints of the headless runs, with a "window" in each result.
std::string as_json(const std::vector<WindowRun>& runs, const EngineOptions& options) {
  measure::Report report{.state = measure::Report::State::finished};
  for (const WindowRun& run : runs) report.results.push_back(run.headless);
  const measure::Machine machine = this_machine(options, std::nullopt);
  Json json = report_fields(report, machine);
  for (size_t index = 0; index < runs.size(); ++index) {
    json["results"][index]["window"] = window_fields(runs[index]);
  }
  return dump(json, measure::Layout::indented) + "\n";
}

std::string as_csv(const std::vector<WindowRun>& runs) {
  std::string text;
  for (const WindowRun& run : runs) {
    const measure::Measurement& headless = run.headless;
    Json row = {{"engine", headless.engine},
                {"width", headless.spec.size.width},
                {"height", headless.spec.size.height},
                {"cells_per_second", if_dense(run, headless.cells_per_second())}};
    const Json window = window_fields(run);
    for (const auto& field : window.items()) row["window_" + field.key()] = field.value();
    if (text.empty()) text = measure::csv_header(row);
    text += measure::csv_line(row);
  }
  return text;
}

std::string as_table(const std::vector<WindowRun>& runs) {
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<28}{}\n", label, value);
  };
  for (const WindowRun& run : runs) {
    text += fmt::format("{} at {}, in a {} window\n", run.headless.engine,
                        format_size(run.headless.spec.size), format_size(run.framebuffer));
    line("view", run.interop ? "CUDA-OpenGL interop" : "copied");
    line("frames a second", fmt::format("{:.1f}", run.frames_per_second()));
    line("of which show new cells", fmt::format("{:.1f}", run.views_per_second));
    line("frame time, median", fmt::format("{:.2f} ms", run.percentile(0.5)));
    line("frame time, 99th percentile", fmt::format("{:.2f} ms", run.percentile(0.99)));
    line("frames under 16.7 ms", fmt::format("{:.1f}%", 100 * run.share_in_budget()));
    line("generations a second", measure::format_figure(run.generations_per_second()));
    const bool dense = run.headless.dense();
    if (dense) {
      line("cell updates/s, window", measure::format_metric(run.cells_per_second()));
      line("cell updates/s, headless", measure::format_metric(run.headless.cells_per_second()));
      line("share of headless", fmt::format("{:.1f}%", 100 * run.share_of_headless()));
    }
    line("time in checkpoints", fmt::format("{:.1f}%", 100 * run.checkpoint_share));
    line("time watching for the end", fmt::format("{:.1f}%", 100 * run.watch_share));
    line("ms/generation, engine list",
         measure::format_figure(run.live_ms) + (dense ? "" : " (warm)"));
    line("ms/generation, headless",
         measure::format_figure(run.headless.timing->milliseconds()) +
             (dense ? "" : " (" + measure::method_in_brief(run.headless) + ")"));
  }
  return text;
}

}  // namespace

std::string window_report(const std::vector<WindowRun>& runs, const BenchOptions& options) {
  if (options.style == OutputStyle::json) return as_json(runs, options.engine_options);
  return options.style == OutputStyle::csv ? as_csv(runs) : as_table(runs);
}

}  // namespace warplife
