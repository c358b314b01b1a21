#include "core/measure/sprint.hpp"

#include <algorithm>
#include <ctime>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/measure/board.hpp"
#include "core/measure/verify.hpp"

namespace warplife::measure {
namespace {

constexpr int64_t verified_side = 512;

// A shorter leap costs as much.
constexpr int first_step = 16;

// However little of the processor a sprint gets, it ends after this many times its length.
constexpr int most_stretch = 10;

Seconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::unique_ptr<Universe> universe_with(const EngineInfo& info, const BoardSpec& spec,
                                        const Cells& cells, const Settings& settings) {
  EngineOptions options = settings.options;
  if (settings.most_sprint_bytes) {
    options.memory =
        std::min(*settings.most_sprint_bytes, MemoryBudget::board(info.processor.free_bytes()));
  }
  std::unique_ptr<Universe> universe = make_universe(info, spec, cells.frame(), options);
  universe->paste(cells, Blend::add);
  return universe;
}

// To `goal`, or to the last leap that lands within `time`, if any has. The step is the distance
// already run, so each leap starts at a multiple of its length. Only time on the processor
// counts: a sprint that a busy machine cut short would be wrong by many powers of ten.
Progress sprint(Universe& universe, const Int& goal, Seconds time, const std::stop_token& stop) {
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

Cells centred_cells(const Cells& cells) {
  return cells.moved(centred(cells.frame()).corner() - cells.frame().corner());
}

}  // namespace

Specimen specimen_of(const World& world, const Settings& settings) {
  const auto [population, live] = world.extent();
  BoardSpec spec = world.spec();
  Int most = live.cells();
  if (world.engine() != nullptr) {
    if (settings.most_cpu_cells) most = std::min<Int>(most, *settings.most_cpu_cells);
    if (settings.most_sprint_population && population > 0) {
      most = std::min<Int>(most, live.cells() * *settings.most_sprint_population / population);
    }
  }
  if (most == live.cells()) return {spec, world.read(live)};

  spec.size = part_of(spec.edges == Edges::open ? size_of(live) : spec.size, to_int64(most));
  const Cells cells = world.read(intersection(middle_of(live, spec.size), live));
  if (cells.population() == 0)
    throw Error("the board is too large to copy, and its middle is empty");
  return {spec, centred_cells(cells), spec.size, ratio(live.cells(), cells.frame().cells())};
}

Specimen soup_specimen(const BoardSpec& spec, Soup soup) {
  const Box area = centred(spec.size);
  require_room_for_bitmap(area);
  Bitmap cells(spec.size);
  cells.fill(whole(spec.size), soup);
  return {spec, Cells(std::move(cells), area.corner())};
}

std::optional<Mismatch> verify(const EngineInfo& info, const Specimen& specimen,
                               const Settings& settings, const std::stop_token& stop) {
  BoardSpec spec = specimen.spec;
  spec.size = spec.edges == Edges::open ? Size{verified_side, verified_side}
                                        : part_of(spec.size, verified_side * verified_side);
  const Cells cells =
      centred_cells(specimen.cells.crop(middle_of(specimen.cells.frame(), spec.size)));
  return verify(*universe_with(info, spec, cells, settings), spec, stop);
}

std::optional<Timing> time_sprints(const EngineInfo& info, const Specimen& specimen,
                                   const Settings& settings, const std::stop_token& stop) {
  const Instant deadline = settings.clock() + settings.patience;
  Int goal = power_of_two(longest_sprint_exponent);
  std::vector<Seconds> times;
  while (times.empty() || (std::ssize(times) < settings.batches && settings.clock() < deadline)) {
    const Progress run = sprint(*universe_with(info, specimen.spec, specimen.cells, settings), goal,
                                times.empty() ? 10 * settings.batch : Seconds::max(), stop);
    if (stop.stop_requested()) return std::nullopt;
    goal = run.generations;
    times.push_back(time_a_generation(run));
  }
  return timing_of(std::move(times), goal);
}

}  // namespace warplife::measure
