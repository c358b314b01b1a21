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

}  // namespace

Checkpointer::Subject Checkpointer::subject_of(const Timeline& timeline) {
  const Engine* dense = timeline.world().engine();
  if (dense != nullptr) return {.size = dense->spec().size};
  return {.tree_of_board = timeline.lineage().board};
}

// A tree is guessed to be free, as nothing but copying it would tell.
Seconds Checkpointer::cost(const Timeline& timeline) const {
  const Subject subject = subject_of(timeline);
  if (subject == measured_on_) return measured_cost_;
  const auto bytes = static_cast<double>(Bitmap::bytes_for(subject.size));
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

bool Checkpointer::keeps_any(const Timeline& timeline, const Extent& extent) const {
  return too_large_ != timeline.lineage().board &&
         !surely_larger(timeline.world(), extent, limit(timeline));
}

void Checkpointer::keep(Timeline& timeline, const Taken& taken) {
  measured_cost_ += background_weight * taken.time;
  if (std::get<Pattern>(*taken.checkpoint.start).cells.bytes() > limit(timeline)) {
    too_large_ = measured_on_.tree_of_board.value_or(timeline.lineage().board);
    return;
  }
  too_large_.reset();
  timeline.keep(taken.checkpoint, taken.serial);
}

void Checkpointer::collect(Timeline& timeline) {
  if (reading_ && reading_->done()) keep(timeline, finish(reading_));
}

void Checkpointer::take(Timeline& timeline) {
  if (reading_) keep(timeline, finish(reading_));
  timeline.checkpoint_started();
  measured_on_ = subject_of(timeline);
  const Instant start = clock_now();
  const Moment moment = timeline.now();
  const uint64_t serial = timeline.history().lineage(moment.changes).serial;
  std::optional<BoardSnapshot> snapshot = BoardSnapshot::within(timeline.world(), limit(timeline));
  if (!snapshot) {
    too_large_ = timeline.lineage().board;
  } else {
    const bool ready = snapshot->ready();
    auto read = [=, board = std::move(*snapshot)](const std::stop_token& stop) mutable {
      const Instant began = clock_now();
      const auto cells = std::make_shared<const Start>(board.take(stop));
      return Taken{{moment, cells}, serial, clock_now() - began};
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
