#include "core/simulation/runner.hpp"

#include <fmt/format.h>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

// Short enough to keep commands prompt, and long enough to keep an engine busy.
constexpr Seconds steady_slice{0.003};
constexpr Seconds noticeable_wait{0.03};
constexpr Seconds time_for_next_command{0.1};

// An engine that leaps loses nothing by a stop, so any command may end its slice. It sizes its
// strides by the slice, and a journey need not be watched.
constexpr Seconds leaping_slice{0.01};
constexpr Seconds leaping_slice_on_a_journey{0.25};

constexpr Seconds unseen_journey{0.1};
constexpr Seconds long_journey{60};
constexpr Seconds enough_to_tell_the_pace{0.25};

// A board that has rested this long is taken to be paused, and not between two key presses.
constexpr Seconds at_rest{0.3};

// A long journey leaves a checkpoint this far before its end, as the next step is often back.
constexpr int64_t steps_back = 128;

// One for each power of two.
uint64_t leaps_in(const Int& generations) { return mpz_popcount(generations.get_mpz_t()); }

}  // namespace

Runner::Runner(const SimulationSetup& setup, Timeline& timeline, LiveTimings& timings,
               Mailbox& mailbox)
    : setup_(setup),
      timeline_(timeline),
      timings_(timings),
      mailbox_(mailbox),
      pacer_(setup.speed),
      checkpointer_([&mailbox] { mailbox.poke(); }) {
  if (setup.running) run();
}

void Runner::run() {
  if (!std::exchange(running_, true)) pacer_.start(clock_now());
}

void Runner::set_speed(double generations_per_second) { pacer_.set_speed(generations_per_second); }

void Runner::give_way() {
  if (running_ && slow_.value_or(false)) resting_until_ = clock_now() + time_for_next_command;
}

void Runner::follow_board() {
  const World& world = timeline_.world();
  if (std::exchange(followed_engine_, world.engine_serial()) != world.engine_serial()) {
    slow_.reset();
    if (journey_) journey_->on_this_engine = {};
    const EngineInfo& engine = world.engine_info();
    pacer_.change_engine(engine.leaps, world.last_move() ? world.last_move()->speed_up : 1);
    left_skipping_engine_ |= skipping_ && skipping_ != engine.name;
    skipping_ = engine.dense() ? std::nullopt : std::optional(engine.name);
  }
  timeline_.set_demand({.hurry = hurry(), .watched = true});
  // So the step starts small again on a new board, and after a rewind.
  pacer_.limit_doubling(world.generation() - timeline_.lineage().start.generation);
}

Hurry Runner::hurry() const {
  if (travelling()) return Hurry::to_goal;
  return running_ && pacer_.behind() ? Hurry::for_ever : Hurry::none;
}

Pace Runner::pace() const {
  if (travelling()) return Pace::travelling;
  if (!running_) return Pace::paused;
  return pacer_.speed() == unlimited_speed ? Pace::unlimited : Pace::limited;
}

Instant Runner::journey_shown_at() const {
  if (!travelling() || slow_.value_or(false)) return {};
  return (journey_ ? journey_->began : clock_now()) + unseen_journey;
}

Int Runner::generations_left() const {
  return timeline_.destination()->generation - timeline_.world().generation();
}

bool Runner::long_way_to_go() const {
  if (!journey_) return false;
  const Progress& run = journey_->on_this_engine;
  return run.generations > 0 && run.elapsed >= enough_to_tell_the_pace &&
         run.elapsed * ratio(generations_left(), run.generations) > long_journey;
}

Int Runner::generations_due() const {
  if (!travelling()) return running_ && clock_now() >= resting_until_ ? pacer_.due(clock_now()) : 0;
  const Int left = generations_left();
  if (left <= steps_back) return steps_back;
  // 2^100 generations are one leap, but 128 fewer are 93.
  const Int nearly = left - steps_back;
  return !leaps() || leaps_in(nearly) <= 2 * leaps_in(left) ? nearly : left;
}

// What failed once would fail again. A lost GPU is different: the CPU carries on.
Progress Runner::advance_or_halt(const Int& generations) {
  const Seconds leaping = travelling() ? leaping_slice_on_a_journey : leaping_slice;
  // A dense engine throws away the pass that it is stopped in, so quick ones are left to finish.
  const std::stop_token stop = mailbox_.listen(slow_.value_or(true) ? Interruption::by_any_command
                                                                    : Interruption::by_cancel);
  try {
    return timeline_.advance(generations, leaps() ? leaping : steady_slice, stop);
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    pause();
    timeline_.end_journey();
    throw;
  }
}

bool Runner::run_slice() {
  const World& world = timeline_.world();
  if (!travelling()) {
    journey_.reset();
  } else if (!journey_ || world.generation() < journey_->from) {
    journey_ = {journey_ ? journey_->began : clock_now(), world.generation(), {}};
  }
  follow_board();
  const Int due = generations_due();
  if (due == 0 || timings_.needs_quiet(world)) return false;

  const bool paced = !travelling();
  const std::shared_ptr<void> phase = setup_.mark_phase(paced ? "advance" : "replay");
  const Instant start = clock_now();
  const Progress done = advance_or_halt(due);
  last_slice_ = clock_now();

  if (paced) pacer_.ran(done, last_slice_);
  // A slice that ends on another engine is a measure of neither.
  if (world.engine_serial() == followed_engine_) {
    // The engine's own clock also counts what it did of this pass before a stop.
    const Seconds took = std::max(last_slice_ - start, done.elapsed);
    if (!skipping_ && done.generations > 0) slow_ = took > noticeable_wait;
    if (journey_) journey_->on_this_engine += done;
    timings_.count_slice(world, done, pace());
  }
  follow_board();
  if (!travelling()) journey_.reset();
  return true;
}

Instant Runner::next_due() const {
  if (!moving()) return checkpointer_.due(timeline_, true) ? last_slice_ + at_rest : never;
  if (timings_.needs_quiet(timeline_.world())) return never;
  return travelling() ? Instant{} : std::max(pacer_.next_due(), resting_until_);
}

void Runner::tend_checkpoints() {
  const bool resting = !moving() && clock_now() >= last_slice_ + at_rest;
  const bool nearly_there = travelling() && generations_left() == steps_back;
  checkpointer_.collect(timeline_);
  const bool owed =
      !checkpointer_.reading() && std::exchange(left_skipping_engine_, false) && !at_a_checkpoint();
  if (!owed && !checkpointer_.due(timeline_, resting || nearly_there)) return;
  const std::shared_ptr<void> phase = setup_.mark_phase("checkpoint");
  const Instant start = clock_now();
  checkpointer_.take(timeline_);
  if (running_) checkpoint_time_ += clock_now() - start;
}

bool Runner::at_a_checkpoint() const {
  const Moment now = timeline_.now();
  const std::optional<Checkpoint> last = timeline_.history().latest_before(now);
  return last && last->moment.generation == now.generation;
}

void Runner::report(const Extent& extent, Status& status) const {
  status.history.checkpoint_time = checkpoint_time_;
  status.history.keeps_checkpoints = checkpointer_.keeps_any(timeline_, extent);
  status.running = running_;
  status.speed = pacer_.speed();
  status.generations_per_second = running_ ? pacer_.achieved() : 0;
  status.step = pacer_.step();
  if (!travelling()) return;
  const Int& to = timeline_.destination()->generation;
  status.busy = Busy{Activity::travelling, "Going to generation " + short_number(to)};
  if (journey_ && to > journey_->from) {
    const Int done = timeline_.world().generation() - journey_->from;
    status.busy->fraction = std::clamp(ratio(done, to - journey_->from), 0.0, 1.0);
  }
  if (status.automatic || leaps() || !long_way_to_go()) return;
  for (const EngineStatus& engine : status.engines) {
    if (!engine.info->leaps || engine.obstacle) continue;
    status.busy->text += fmt::format("\n{} may be far quicker: select it now.", engine.info->name);
  }
}

}  // namespace warplife
