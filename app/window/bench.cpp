#include "app/window/entry.hpp"

#include <algorithm>

#include "app/commands/window_report.hpp"
#include "app/user_kernels/loading.hpp"
#include "app/window/window.hpp"
#include "core/base/atomic_file.hpp"
#include "core/life/auto/choice.hpp"
#include "core/measure/scratch.hpp"
#include "core/measure/wording.hpp"
#include "cpu/simd/targets.hpp"
#include "gpu/gpu.hpp"

namespace warplife {
namespace {

constexpr Size window_size{1920, 1080};
constexpr Seconds warm_up(2);
constexpr Seconds duration(5);

measure::Measurement time_headless(const EngineInfo& info, const BoardSpec& spec,
                                   const EngineOptions& options) {
  measure::Measurement result = *measure::Scratch(info, spec, {.options = options}).sample({});
  if (result.obstacle) throw Error(info.name + " cannot run: " + *result.obstacle);
  if (result.mismatch) throw Error(info.name + " is wrong: " + describe(*result.mismatch));
  return result;
}

struct Frames {
  std::vector<double> ms;
  int64_t with_new_cells = 0;
};

// Draws frames for at least this long, and on to the next new generation, so that a slow engine is
// timed over whole ones.
Frames draw_frames(Window& window, Seconds length) {
  Frames frames;
  const Instant end = clock_now() + length;
  for (Int before = -1; clock_now() < end || window.session().status->generation == before;) {
    before = window.session().status->generation;
    window.request_frame();
    window.wait_for_frame();
    const Instant start = clock_now();
    window.frame();
    render::finish_drawing();
    frames.ms.push_back(in_ms(clock_now() - start));
    if (window.session().status->generation != before) ++frames.with_new_cells;
    if (window.session().status->generation >= power_of_two(limit_exponent)) {
      throw Error("the board reached the last generation too soon to be timed; try a larger one");
    }
    if (window.session().quit || !window.session().status->running) {
      throw Error("the window was closed or paused before the measurement ended");
    }
  }
  return frames;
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
  const Int first = session.status->generation;
  const Seconds checkpoints_before = session.status->history.checkpoint_time;
  const Seconds watching_before = session.status->watch_time;
  const Instant start = clock_now();
  Frames frames = draw_frames(window, duration);
  run.elapsed = clock_now() - start;
  run.frame_ms = std::move(frames.ms);
  run.views_per_second = frames.with_new_cells / run.elapsed.count();
  run.generations = to_double(session.status->generation - first);
  run.checkpoint_share =
      (session.status->history.checkpoint_time - checkpoints_before) / run.elapsed;
  run.watch_share = (session.status->watch_time - watching_before) / run.elapsed;
  run.live_ms = session.status->engine().timing.value_or(LiveTiming{}).ms_per_generation;
  run.framebuffer = {session.layout.sidebar.right(), session.layout.sidebar.bottom()};
  run.interop = session.view_path.interop;
  std::ranges::sort(run.frame_ms);
  return run;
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
  write_standard_output(window_report(runs, options));
}

}  // namespace warplife
