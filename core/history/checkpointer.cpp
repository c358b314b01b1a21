#include "core/history/checkpointer.hpp"

#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

constexpr double share_of_running_time = 0.02;

// Another thread's reading slows the simulation little, so it counts for less.
constexpr double background_weight = 0.25;

// A replay this short is not noticed.
constexpr Seconds instant_replay{0.05};

// Until one has been timed.
constexpr double guessed_bytes_per_second = 2e9;
constexpr Seconds longest_guess{0.25};

// A tree is guessed to be free, as nothing but copying it would tell.
Int guessed_bytes(const World& world) { return bytes_to_read(world, whole_plane()).value_or(0); }

}  // namespace

Checkpointer::Subject Checkpointer::subject_of(const Timeline& timeline) {
  const World& world = timeline.world();
  if (world.engine_info().dense()) return {.size = world.spec().size};
  return {.board = timeline.lineage().board, .magnitude = bit_width(guessed_bytes(world))};
}

Seconds Checkpointer::cost(const Timeline& timeline) const {
  if (subject_of(timeline) == measured_on_) return measured_cost_;
  const double bytes = to_double(guessed_bytes(timeline.world()));
  return std::min(Seconds(bytes / guessed_bytes_per_second), longest_guess) *
         (timeline.world().engine_info().processor.is_gpu ? background_weight : 1);
}

uint64_t Checkpointer::limit(const Timeline& timeline) const {
  return std::min(most_bytes_, timeline.history().largest_checkpoint());
}

bool Checkpointer::due(const Timeline& timeline, bool eager) const {
  const Seconds worthwhile = cost(timeline) / (eager ? 1 : share_of_running_time);
  return !reading_ && timeline.replay_time() >= std::max(worthwhile, instant_replay);
}

bool Checkpointer::TooLarge::holds(const Timeline& timeline, const Extent& extent) const {
  if (changes > timeline.now().changes || 2 * extent.population < population) return false;
  if (changes < timeline.history().begin()) return changes >= timeline.lineage().start.changes;
  const Lineage& then = timeline.history().lineage(changes);
  return then.serial == serial && then.board == timeline.lineage().board;
}

bool Checkpointer::keeps_any(const Timeline& timeline, const Extent& extent) const {
  return !(too_large_ && too_large_->holds(timeline, extent)) &&
         !surely_larger(timeline.world(), extent, limit(timeline));
}

void Checkpointer::keep(Timeline& timeline, const Taken& taken) {
  measured_cost_ += background_weight * taken.time;
  if (taken.too_many) {
    too_large_ = TooLarge{taken.checkpoint.moment.changes, taken.serial, *taken.too_many};
    return;
  }
  too_large_.reset();
  timeline.keep(taken.checkpoint, taken.serial);
}

void Checkpointer::collect(Timeline& timeline) {
  if (reading_ && reading_->done()) keep(timeline, finish(reading_));
}

void Checkpointer::wait(Timeline& timeline) {
  if (reading_) keep(timeline, finish(reading_));
}

void Checkpointer::take(Timeline& timeline) {
  wait(timeline);
  timeline.checkpoint_started();
  measured_on_ = subject_of(timeline);
  const Instant start = clock_now();
  const Moment moment = timeline.now();
  const uint64_t serial = timeline.history().lineage(moment.changes).serial;
  const uint64_t most = limit(timeline);
  std::optional<BoardSnapshot> snapshot = BoardSnapshot::within(timeline.world(), most);
  if (!snapshot) {
    too_large_ = TooLarge{moment.changes, serial, timeline.world().extent().population};
  } else {
    const bool ready = snapshot->ready();
    auto read = [=, board = std::move(*snapshot)](const std::stop_token& stop) mutable {
      const Instant began = clock_now();
      const auto whole = std::make_shared<const Start>(board.take(stop));
      Taken taken{{moment, whole}, serial, clock_now() - began, std::nullopt};
      const Cells& cells = std::get<Pattern>(*whole).cells;
      if (cells.bytes() > most) taken.too_many = cells.population();
      return taken;
    };
    if (ready) {
      keep(timeline, read({}));
    } else {
      reading_.emplace(poke_, std::move(read));
    }
  }
  measured_cost_ = clock_now() - start;
}

}  // namespace warplife
