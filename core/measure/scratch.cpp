#include "core/measure/scratch.hpp"

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/life/dense/growth.hpp"
#include "core/measure/board.hpp"
#include "core/measure/verify.hpp"

namespace warplife::measure {
namespace {

// The host has no trouble keeping ahead of longer ones.
constexpr Seconds longest_launch_to_queue{5e-5};

// Small enough for the slowest engine to try.
constexpr int64_t probe_cells = int64_t{512} * 512;

// What an engine that is not dense is verified on, before it has cells to time.
constexpr Size small_soup{256, 256};

Cells small_soup_for(const BoardSpec& spec, Soup soup) {
  Bitmap cells(spec.edges == Edges::open ? small_soup : part_of(spec.size, small_soup.cells()),
               spec.rule.planes());
  cells.fill(whole(cells.size()), soup, spec.rule.soup_states());
  return Cells(std::move(cells));
}

// Memory is left for the live board to grow in, or to change engines.
int64_t affordable_cells(const EngineInfo& info, const BoardSpec& board, int64_t most) {
  const uint64_t room = MemoryBudget::board(info.processor.free_bytes());
  int64_t cells = std::min(board.size.cells(), most);
  while (cells > probe_cells && info.bytes_needed(part_of(board.size, cells), board.rule) > room) {
    cells /= 2;
  }
  return cells;
}

}  // namespace

std::optional<Timing> time_batches(Engine& engine, const Settings& settings,
                                   const std::stop_token& stop) {
  const Instant deadline = settings.clock() + settings.patience;
  const int64_t pass = engine.generations_per_pass();
  int64_t generations = pass;
  bool warm = false;
  std::vector<Seconds> times;
  while (times.empty() || (std::ssize(times) < settings.batches && settings.clock() < deadline)) {
    const Seconds elapsed = engine.advance(generations, stop).elapsed;
    if (stop.stop_requested()) return std::nullopt;
    if (elapsed < settings.batch) {
      // Any earlier batch of this size only lasted long enough because something held it up.
      times.clear();
      // A very short batch is mostly overhead, and says little about a long one.
      const double growth = std::min(1.2 * (settings.batch / elapsed), 30.0);
      generations = round_up(static_cast<int64_t>(growth * generations) + 1, pass);
    } else if (std::exchange(warm, true)) {
      times.push_back(elapsed / generations);
    }
  }
  return timing_of(std::move(times), generations);
}

Scratch::Scratch(EngineInfo info, const BoardSpec& spec, Settings settings)
    : info_(std::move(info)), settings_(std::move(settings)), result_(unmeasured(info_, spec)) {}

template <typename Step>
void Scratch::attempt(const char* phase, Step step) {
  const std::shared_ptr<void> mark = settings_.mark_phase(phase);
  try {
    step();
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error& error) {
    result_.obstacle = error.what();
  } catch (const std::bad_alloc&) {
    result_.obstacle = "it ran out of memory";
  }
  if (failed()) engine_.reset();
}

// A dense engine is checked on the board that it holds.
template <typename MakeCells>
void Scratch::check(MakeCells cells, const std::stop_token& stop) {
  if (failed() || stop.stop_requested()) return;
  attempt("verify", [&] {
    result_.mismatch =
        engine_ ? verify(*engine_, stop) : verify(info_, spec(), cells(), settings_, stop);
  });
}

// Only running an engine tells how slow it is, so the board grows from a small one, each time to
// what the last one's speed allows.
void Scratch::allocate(const std::stop_token& stop) {
  const Size board = spec().size;
  const auto& most = result_.on_gpu ? settings_.most_gpu_cells : settings_.most_cpu_cells;
  engine_.reset();
  const int64_t limit = most ? affordable_cells(info_, spec(), *most) : board.cells();
  int64_t cells = settings_.longest_generation ? std::min(limit, probe_cells) : limit;
  while (!stop.stop_requested()) {
    BoardSpec part{part_of(board, cells), spec().edges.closed(), spec().rule};
    if (part.edges.sphere) part.size.width = part.size.height;
    engine_.reset();
    result_.obstacle = obstacle(info_, part);
    if (result_.obstacle) return;
    engine_ = make_engine(info_, part, settings_.options);
    result_.crop = part.size == board ? std::nullopt : std::optional(part.size);
    if (cells == limit) return;

    // The faster of two, as the first pays for loading code and touching memory.
    const Seconds first = engine_->advance(1, stop).elapsed;
    const Seconds elapsed = std::min(first, engine_->advance(1, stop).elapsed);
    const double allowed = *settings_.longest_generation / elapsed * part.size.cells();
    const auto next = static_cast<int64_t>(std::min<double>(allowed, limit));
    if (next < std::min(limit, 2 * cells)) return;
    cells = next;
  }
}

bool Scratch::prepare(const std::stop_token& stop) {
  if (prepared_) return true;
  attempt("prepare", [&] {
    if (info_.dense()) {
      allocate(stop);
      if (engine_) engine_->fill(whole(engine_->spec().size), settings_.soup);
    } else {
      result_.obstacle = obstacle(info_, spec());
    }
  });
  check([&] { return small_soup_for(spec(), settings_.soup); }, stop);
  prepared_ = !stop.stop_requested();
  return prepared_;
}

void Scratch::copy_board(const World& world) {
  const Size part = engine_->spec().size;
  engine_->set_odd(world.odd());
  if (const Engine* live = world.engine()) {
    if (live->spec().size != spec().size) return;
    return engine_->copy_from(*live, to_rect(middle_of(whole(spec().size), part)), {});
  }
  const Box live = world.extent().bounds;
  const Box area = middle_of(world.area().empty() ? roomy_board(live) : world.area(), part);
  engine_->fill(whole(part), no_cells);
  const Rect target = to_rect(intersection(live.moved(-area.corner()), whole(part)));
  if (target.empty() ||
      world.universe().try_copy_to(*engine_, Box(target).moved(area.corner()), target.corner())) {
    return;
  }
  for_each_band(target, [&](Rect band) {
    engine_->write(band.corner(), world.read(Box(band).moved(area.corner())).bitmap());
  });
}

void Scratch::load(const World& world) {
  if (!prepared_ || failed()) return;
  attempt("copy", [&] {
    if (engine_) return copy_board(world);
    specimen_ = specimen_of(world, info_, settings_);
    result_.generation = specimen_->generation;
  });
}

void Scratch::verify_loaded(const World& world, const std::stop_token& stop) {
  check([&] { return cells_to_verify(world); }, stop);
}

std::optional<Measurement> Scratch::sample(const std::stop_token& stop) {
  if (!prepare(stop)) return std::nullopt;
  std::optional<Timing> timing;
  double scale = 1;
  const auto time_passes = [&] {
    result_.workload = engine_->workload();
    result_.generations_per_pass = engine_->generations_per_pass();
    timing = time_batches(*engine_, settings_, stop);
    if (timing && !result_.own_limits) result_.own_limits = engine_->measure_own_limits();
    if (timing && timing->median < result_.workload.launches * longest_launch_to_queue) {
      result_.queued = engine_->time_queued();
    }
    scale = static_cast<double>(spec().size.cells()) / engine_->spec().size.cells();
  };
  const auto time_from_cold = [&] {
    if (!specimen_) specimen_ = soup_specimen(spec(), info_, settings_);
    if (const std::optional<Sprints> sprints = time_sprints(info_, *specimen_, settings_, stop)) {
      timing = sprints->timing;
      result_.counts = sprints->counts;
      if (const auto* tiles = std::get_if<TileCounts>(&result_.counts)) {
        result_.workload = tiles->spent.times(1 / to_double(timing->generations_per_batch));
      }
    }
  };
  if (!failed()) attempt("time", [&] { engine_ ? time_passes() : time_from_cold(); });
  if (stop.stop_requested()) return std::nullopt;

  Measurement result = result_;
  result.timing = timing;
  return scaled(std::move(result), scale);
}

}  // namespace warplife::measure
