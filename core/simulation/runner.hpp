// Moves the timeline on, a slice at a time: at the user's speed, or flat out on a journey.
#pragma once

#include <optional>

#include "core/history/checkpointer.hpp"
#include "core/history/timeline.hpp"
#include "core/simulation/live_timings.hpp"
#include "core/simulation/mailbox.hpp"
#include "core/simulation/pacer.hpp"

namespace warplife {

class Runner {
 public:
  Runner(const SimulationSetup& setup, Timeline& timeline, LiveTimings& timings, Mailbox& mailbox);

  void run();
  void pause() { running_ = false; }
  void set_speed(double generations_per_second);

  Pace pace() const;
  bool travelling() const { return timeline_.destination().has_value(); }
  bool moving() const { return running_ || travelling(); }

  // Until then a journey is not shown, so that a short one looks like a jump.
  Instant journey_shown_at() const;

  // Runs a slice if one is due. True if it did.
  bool run_slice();
  Instant next_due() const;

  void tend_checkpoints();
  void abandon_checkpoint() { checkpointer_.abandon(); }

  void report(Status& status) const;

 private:
  struct Journey {
    Instant began;
    int64_t from = 0;
  };

  int64_t generations_due() const;
  Advanced advance_or_halt(int64_t generations, const std::stop_token& stop);

  const SimulationSetup& setup_;
  Timeline& timeline_;
  LiveTimings& timings_;
  Mailbox& mailbox_;
  bool running_ = false;
  Pacer pacer_;
  Slicer slicer_;
  uint64_t sliced_engine_ = 0;
  Checkpointer checkpointer_;
  std::optional<Journey> journey_;
  Instant last_slice_;
  Seconds checkpoint_time_{};
};

}  // namespace warplife
