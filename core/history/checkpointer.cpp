#include "core/history/checkpointer.hpp"

#include "core/history/frozen_board.hpp"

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

Seconds Checkpointer::cost(const World& world) const {
  const Size size = world.area().size();
  if (size == measured_on_) return measured_cost_;
  const Seconds guess(static_cast<double>(Bitmap::bytes_for(size)) / guessed_bytes_per_second);
  return std::min(guess, longest_guess) *
         (world.engine_info().processor.is_gpu ? background_weight : 1);
}

bool Checkpointer::due(const Timeline& timeline, bool eager) const {
  const Seconds worthwhile = cost(timeline.world()) / (eager ? 1 : share_of_running_time);
  return !reading_ && timeline.replay_time() >= std::max(worthwhile, instant_replay);
}

void Checkpointer::collect(Timeline& timeline) {
  if (!reading_ || !reading_->done()) return;
  const Taken taken = finish(reading_);
  timeline.keep(taken.checkpoint, taken.serial);
  measured_cost_ += background_weight * taken.time;
}

void Checkpointer::take(Timeline& timeline) {
  timeline.checkpoint_started();
  const Instant start = clock_now();
  const World& world = timeline.world();
  const Rect live = world.census().bounds;
  if (timeline.history().worth_keeping(live.size())) {
    const Moment moment = timeline.now();
    const uint64_t serial = timeline.history().lineage(moment.changes).serial;
    FrozenBoard frozen(world, live);
    if (frozen.on_host()) {
      timeline.keep({moment, std::make_shared<const Start>(frozen.take({}))}, serial);
    } else {
      reading_.emplace(poke_, [=, board = std::move(frozen)](const std::stop_token& stop) mutable {
        const Instant began = clock_now();
        const auto cells = std::make_shared<const Start>(board.take(stop));
        return Taken{{moment, cells}, serial, clock_now() - began};
      });
    }
  }
  measured_on_ = world.area().size();
  measured_cost_ = clock_now() - start;
}

}  // namespace warplife
