#include "core/measure/scratch.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/measure/verify.hpp"

namespace warplife::measure {
namespace {

// Small enough for the slowest engine to try.
constexpr int64_t probe_cells = int64_t{512} * 512;

// The board itself, or its squarest part of at most that many cells.
Size part_of(Size board, int64_t cells) {
  if (cells >= board.cells()) return board;
  const int bits = std::bit_width(static_cast<uint64_t>(cells)) - 1;
  const int64_t area = int64_t{1} << bits;
  const int64_t width = std::min(board.width, int64_t{1} << ((bits + 1) / 2));
  const int64_t height = std::min(board.height, area / width);
  return {std::min(board.width, area / height), height};
}

// Half of the free memory is left for the live board to grow in, or to change engines.
int64_t affordable_cells(const EngineInfo& info, Size board, int64_t most) {
  const uint64_t room = info.processor.free_bytes() / 2;
  int64_t cells = std::min(board.cells(), most);
  while (cells > probe_cells && info.bytes_needed(part_of(board, cells)) > room) cells /= 2;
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
  std::ranges::sort(times);
  return Timing{.median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2,
                .fastest = times.front(),
                .slowest = times.back(),
                .batches = static_cast<int>(times.size()),
                .generations_per_batch = generations};
}

Scratch::Scratch(EngineInfo info, const BoardSpec& spec, Settings settings)
    : info_(std::move(info)),
      settings_(std::move(settings)),
      result_{.engine = info_.name, .on_gpu = info_.processor.is_gpu, .spec = spec} {}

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
  if (result_.obstacle || result_.mismatch) engine_.reset();
}

// Only running an engine tells how slow it is, so the board grows from a small one, each time to
// what the last one's speed allows.
void Scratch::allocate(const std::stop_token& stop) {
  const Size board = spec().size;
  const auto& most = result_.on_gpu ? settings_.most_gpu_cells : settings_.most_cpu_cells;
  engine_.reset();
  const int64_t limit = most ? affordable_cells(info_, board, *most) : board.cells();
  int64_t cells = settings_.longest_generation ? std::min(limit, probe_cells) : limit;
  while (!stop.stop_requested()) {
    const BoardSpec part{part_of(board, cells), spec().edges, spec().rule};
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
    allocate(stop);
    if (engine_) engine_->fill(whole(engine_->spec().size), settings_.soup);
  });
  verify_loaded(stop);
  prepared_ = !stop.stop_requested();
  return prepared_;
}

void Scratch::load(const Engine& live) {
  if (!prepared_ || !engine_) return;
  const Size board = spec().size;
  const Size part = engine_->spec().size;
  const Point corner{(board.width - part.width) / 2, (board.height - part.height) / 2};
  attempt("copy", [&] { engine_->copy_from(live, rect_at(corner, part), {}); });
}

void Scratch::verify_loaded(const std::stop_token& stop) {
  if (engine_) attempt("verify", [&] { result_.mismatch = verify(*engine_, stop); });
}

std::optional<Measurement> Scratch::sample(const std::stop_token& stop) {
  if (!prepare(stop)) return std::nullopt;
  std::optional<Timing> timing;
  if (engine_) {
    attempt("time", [&] {
      result_.workload = engine_->workload();
      result_.generations_per_pass = engine_->generations_per_pass();
      timing = time_batches(*engine_, settings_, stop);
    });
  }
  if (stop.stop_requested()) return std::nullopt;

  Measurement result = result_;
  result.timing = timing;
  if (timing && result.crop) {
    const double scale = static_cast<double>(spec().size.cells()) / result.crop->cells();
    result.timing->median *= scale;
    result.timing->fastest *= scale;
    result.timing->slowest *= scale;
    result.workload.bytes *= scale;
    result.workload.operations *= scale;
  }
  return result;
}

}  // namespace warplife::measure
