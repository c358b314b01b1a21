#include "core/measure/sprint.hpp"

#include <algorithm>
#include <ctime>
#include <vector>

namespace warplife::measure {
namespace {

// A shorter leap costs as much.
constexpr int first_step = 16;

// However little of the processor a sprint gets, it ends after this many times its length.
constexpr int most_stretch = 10;

Seconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// To `goal`, or to the last leap that lands within `time`, if any has. The step is the distance
// already run, so each leap starts at a multiple of its length. Only time on the processor
// counts: a sprint that a busy machine cut short would be wrong by many powers of ten.
Progress leap(Universe& universe, const Int& goal, Seconds time, const std::stop_token& stop) {
  Progress run;
  Progress landed;
  Int mark = first_step;
  const Seconds began = thread_time();
  const auto spent = [&] { return std::max(thread_time() - began, run.elapsed / most_stretch); };
  while (run.generations < goal && !stop.stop_requested() &&
         (landed.generations == 0 || spent() < time)) {
    if (run.generations == mark) mark *= 2;
    const Seconds budget = std::clamp(time - spent(), Seconds(0.001), Seconds(1));
    universe.advance(std::min(mark, goal) - run.generations, budget, stop, run);
    if (run.generations > landed.generations) landed = run;
  }
  return landed;
}

// The same for an engine that takes every pass, in strides of its own choice.
Progress step(Universe& universe, const Int& goal, Seconds time, const std::stop_token& stop) {
  Progress run;
  while (run.generations < goal && !stop.stop_requested() &&
         (run.generations == 0 || run.elapsed < time)) {
    const Seconds budget = std::clamp(time - run.elapsed, Seconds(0.001), Seconds(1));
    universe.advance(goal - run.generations, budget, stop, run);
  }
  return run;
}

}  // namespace

std::optional<Sprints> time_sprints(const EngineInfo& info, const Specimen& specimen,
                                    const Settings& settings, const std::stop_token& stop) {
  const Instant deadline = settings.clock() + settings.patience;
  Int goal = info.leaps ? power_of_two(longest_sprint_exponent) : Int(longest_stepped_sprint);
  // Leaps start short, and take a while to show their pace.
  Seconds time = (info.leaps ? 10 : 3) * settings.batch;
  std::vector<Seconds> times;
  EngineCounts counts;
  while (times.empty() || (std::ssize(times) < settings.batches && settings.clock() < deadline)) {
    const std::unique_ptr<Universe> universe = specimen.fresh();
    if (!universe) break;
    const Progress run = (info.leaps ? leap : step)(*universe, goal, time, stop);
    if (stop.stop_requested()) return std::nullopt;
    goal = run.generations;
    time = Seconds::max();
    times.push_back(time_a_generation(run));
    counts = universe->counts();
  }
  if (times.empty()) return std::nullopt;
  return Sprints{timing_of(std::move(times), goal), counts};
}

}  // namespace warplife::measure
