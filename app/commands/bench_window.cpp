#include "app/commands/bench_window.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/machine.hpp"
#include "app/user_kernels/loading.hpp"
#include "app/window/window.hpp"
#include "core/formats/atomic_file.hpp"
#include "core/measure/export.hpp"
#include "core/measure/scratch.hpp"
#include "core/measure/wording.hpp"
#include "core/units.hpp"
#include "cpu/simd/targets.hpp"
#include "gpu/gpu.hpp"

namespace warplife {
namespace {

using measure::steady_now;

constexpr Size window_size{1920, 1080};
constexpr Seconds warm_up(2);
constexpr Seconds duration(5);
constexpr double frame_budget_ms = 16.7;

struct WindowRun {
  measure::Measurement headless;
  std::vector<double> frame_ms;  // Sorted. From a frame's start until OpenGL has finished it.
  Seconds elapsed{};
  int64_t generations = 0;
  double checkpoint_share = 0;
  double live_ms = 0;  // A generation, as the engine list shows it at the end.
  Size framebuffer;
  bool interop = false;

  double frames_per_second() const { return frame_ms.size() / elapsed.count(); }
  double percentile(double share) const {
    return frame_ms[static_cast<size_t>(std::ceil(share * frame_ms.size())) - 1];
  }
  double share_in_budget() const {
    const auto within = std::ranges::lower_bound(frame_ms, frame_budget_ms) - frame_ms.begin();
    return static_cast<double>(within) / frame_ms.size();
  }
  double cells_per_second() const {
    return static_cast<double>(headless.spec.size.cells()) * generations / elapsed.count();
  }
  double share_of_headless() const { return cells_per_second() / headless.cells_per_second(); }
};

measure::Measurement time_headless(const EngineInfo& info, const BoardSpec& spec,
                                   const EngineOptions& options) {
  measure::Measurement result = *measure::Scratch(info, spec, {.options = options}).sample({});
  if (result.obstacle) throw Error(*result.obstacle);
  if (result.mismatch) throw Error(info.name + " is wrong: " + describe(*result.mismatch));
  return result;
}

// Draws frames for at least this long, and on to the next new generation, so that a slow engine is
// timed over whole ones.
std::vector<double> draw_frames(Window& window, Seconds length) {
  std::vector<double> frame_ms;
  const Seconds end = steady_now() + length;
  for (int64_t before = -1; steady_now() < end || window.session().status->generation == before;) {
    before = window.session().status->generation;
    window.request_frame();
    window.wait_for_frame();
    const Seconds start = steady_now();
    window.frame();
    render::finish_drawing();
    frame_ms.push_back(1e3 * (steady_now() - start).count());
    if (window.session().quit || !window.session().status->running) {
      throw Error("the window was closed or paused before the measurement ended");
    }
  }
  return frame_ms;
}

WindowRun run_one(const EngineTable& engines, const EngineChoice& engine, const BoardSpec& spec) {
  WindowRun run{time_headless(find_engine(engines, engine.name), spec, engine.options)};
  Window window({.size = window_size, .exact_size = true, .vertical_sync = false},
                {.engines = engines, .engine = engine, .running = true}, SoupBoard{spec});
  const Session& session = window.session();
  window.session().settings.welcomed = true;

  // Every engine is timed once on a new board, which is not the steady state.
  do {
    draw_frames(window, warm_up);
  } while (session.status->timings_pending);
  const int64_t first = session.status->generation;
  const Seconds checkpoints_before = session.status->history.checkpoint_time;
  const Seconds start = steady_now();
  run.frame_ms = draw_frames(window, duration);
  run.elapsed = steady_now() - start;
  run.generations = session.status->generation - first;
  run.checkpoint_share =
      (session.status->history.checkpoint_time - checkpoints_before) / run.elapsed;
  run.live_ms = session.status->engine().timing.value_or(LiveTiming{}).ms_per_generation;
  run.framebuffer = {session.layout.sidebar.right(), session.layout.sidebar.bottom()};
  run.interop = session.view_path.interop;
  std::ranges::sort(run.frame_ms);
  return run;
}

nlohmann::ordered_json window_fields(const WindowRun& run) {
  return {{"width", run.framebuffer.width},
          {"height", run.framebuffer.height},
          {"interop", run.interop},
          {"frames", run.frame_ms.size()},
          {"frames_per_second", run.frames_per_second()},
          {"frame_ms_median", run.percentile(0.5)},
          {"frame_ms_p99", run.percentile(0.99)},
          {"share_of_frames_in_budget", run.share_in_budget()},
          {"cells_per_second", run.cells_per_second()},
          {"share_of_headless", run.share_of_headless()},
          {"checkpoint_share", run.checkpoint_share},
          {"live_ms_per_generation", run.live_ms}};
}

// What `bench --json` prints of the headless runs, with a "window" in each result.
std::string as_json(const std::vector<WindowRun>& runs, const EngineOptions& options) {
  measure::Report report{.state = measure::Report::State::finished};
  for (const WindowRun& run : runs) report.results.push_back(run.headless);
  const measure::Machine machine = this_machine(options, std::nullopt);
  auto json = nlohmann::ordered_json::parse(to_json(report, machine));
  for (size_t index = 0; index < runs.size(); ++index) {
    json["results"][index]["window"] = window_fields(runs[index]);
  }
  return json.dump(2) + "\n";
}

std::string as_csv(const std::vector<WindowRun>& runs) {
  std::string text = "engine,width,height,cells_per_second";
  const nlohmann::ordered_json header = window_fields(runs.front());
  for (const auto& field : header.items()) text += ",window_" + field.key();
  for (const WindowRun& run : runs) {
    const measure::Measurement& headless = run.headless;
    text += fmt::format("\n{},{},{},{}", headless.engine, headless.spec.size.width,
                        headless.spec.size.height, headless.cells_per_second());
    for (const nlohmann::ordered_json& value : window_fields(run)) text += "," + value.dump();
  }
  return text + "\n";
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
    line("frame time, median", fmt::format("{:.2f} ms", run.percentile(0.5)));
    line("frame time, 99th percentile", fmt::format("{:.2f} ms", run.percentile(0.99)));
    line("frames under 16.7 ms", fmt::format("{:.1f}%", 100 * run.share_in_budget()));
    line("cell updates/s, window", measure::format_metric(run.cells_per_second()));
    line("cell updates/s, headless", measure::format_metric(run.headless.cells_per_second()));
    line("share of headless", fmt::format("{:.1f}%", 100 * run.share_of_headless()));
    line("time in checkpoints", fmt::format("{:.1f}%", 100 * run.checkpoint_share));
    line("ms/generation, engine list", measure::format_figure(run.live_ms));
    line("ms/generation, headless", measure::format_figure(run.headless.timing->milliseconds()));
  }
  return text;
}

}  // namespace

void bench_window(const BenchOptions& options, const EngineTable& builtin) {
  if (options.simd) cpu::simd::choose_target(*options.simd);
  const int64_t side = gpu::info() ? 65536 : 4096;
  std::vector<WindowRun> runs;
  for (const Size size : options.sizes.empty() ? std::vector{Size{side, side}} : options.sizes) {
    const BoardSpec spec{size, options.edges, options.rule};
    const EngineTable engines = with_kernels(builtin, options.kernels, spec);
    for (const std::string& name : options.engines.empty()
                                       ? std::vector{default_engine(builtin, spec).name}
                                       : options.engines) {
      runs.push_back(run_one(engines, {name, options.engine_options}, spec));
    }
  }
  write_standard_output(options.style == OutputStyle::json  ? as_json(runs, options.engine_options)
                        : options.style == OutputStyle::csv ? as_csv(runs)
                                                            : as_table(runs));
}

}  // namespace warplife
