#include "core/simulation/runner.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr Seconds unseen_journey{0.1};

// A board that has rested this long is taken to be paused, and not between two key presses.
constexpr Seconds at_rest{0.3};

// A long journey leaves a checkpoint this far before its end, as the next step is often back.
constexpr int64_t steps_back = 128;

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

Pace Runner::pace() const {
  if (travelling()) return Pace::travelling;
  if (!running_) return Pace::paused;
  return pacer_.speed() == unlimited_speed ? Pace::unlimited : Pace::limited;
}

Instant Runner::journey_shown_at() const {
  if (!travelling() || slicer_.known_slow()) return {};
  return (journey_ ? journey_->began : clock_now()) + unseen_journey;
}

int64_t Runner::generations_due() const {
  if (!travelling()) return running_ ? pacer_.due(clock_now()) : 0;
  const int64_t left = timeline_.destination()->generation - timeline_.now().generation;
  return left > steps_back ? left - steps_back : steps_back;
}

// What failed once would fail again. A lost GPU is different: the CPU carries on.
Advanced Runner::advance_or_halt(int64_t generations, const std::stop_token& stop) {
  try {
    return timeline_.advance(generations, stop);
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
    journey_ = {journey_ ? journey_->began : clock_now(), world.generation()};
  }
  const int64_t due = generations_due();
  if (due == 0 || timings_.needs_quiet(world)) return false;

  if (std::exchange(sliced_engine_, world.engine_serial()) != world.engine_serial()) slicer_ = {};
  const int64_t slice = slicer_.generations(world.engine().generations_per_pass());
  const std::stop_token stop =
      mailbox_.listen(slicer_.slow() ? Interruption::by_any_command : Interruption::by_cancel);
  const bool paced = !travelling();
  const std::shared_ptr<void> phase = setup_.mark_phase(paced ? "advance" : "replay");
  const Instant start = clock_now();
  const Advanced done = advance_or_halt(std::min(due, slice), stop);
  last_slice_ = clock_now();

  slicer_.ran(done.generations, last_slice_ - start);
  if (paced) pacer_.ran(done.generations, last_slice_);
  if (done.generations == slice && pace() == Pace::unlimited) timings_.count_slice(world, done);
  if (!travelling()) journey_.reset();
  return true;
}

Instant Runner::next_due() const {
  if (!moving()) return checkpointer_.due(timeline_, true) ? last_slice_ + at_rest : never;
  if (timings_.needs_quiet(timeline_.world())) return never;
  return travelling() ? Instant{} : pacer_.next_due();
}

void Runner::tend_checkpoints() {
  const bool resting = !moving() && clock_now() >= last_slice_ + at_rest;
  const bool nearly_there =
      travelling() &&
      timeline_.destination()->generation - timeline_.now().generation == steps_back;
  checkpointer_.collect(timeline_);
  if (!checkpointer_.due(timeline_, resting || nearly_there)) return;
  const std::shared_ptr<void> phase = setup_.mark_phase("checkpoint");
  const Instant start = clock_now();
  checkpointer_.take(timeline_);
  if (running_) checkpoint_time_ += clock_now() - start;
}

void Runner::report(Status& status) const {
  status.history.checkpoint_time = checkpoint_time_;
  status.running = running_;
  status.speed = pacer_.speed();
  status.generations_per_second = running_ ? pacer_.achieved() : 0;
  if (!travelling()) return;
  const int64_t to = timeline_.destination()->generation;
  status.busy = Busy{Activity::travelling, fmt::format("Going to generation {}", to)};
  if (journey_ && to > journey_->from) {
    const auto done = static_cast<double>(timeline_.now().generation - journey_->from);
    status.busy->fraction = std::clamp(done / static_cast<double>(to - journey_->from), 0.0, 1.0);
  }
}

}  // namespace warplife
