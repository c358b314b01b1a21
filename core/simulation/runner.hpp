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
  // Suits the pace to the engine and the board, either of which a command may have replaced.
  void follow_board();

  Pace pace() const;
  bool travelling() const { return timeline_.destination().has_value(); }
  bool moving() const { return running_ || travelling(); }

  // Until then a journey is not shown, so that a short one looks like a jump.
  Instant journey_shown_at() const;

  // Runs a slice if one is due. True if it did.
  bool run_slice();
  Instant next_due() const;

  void tend_checkpoints();
  // Call before a change of engine, as the next one may be unable to redo the leaps.
  void checkpoint_leaps();
  void abandon_checkpoint() { checkpointer_.abandon(); }

  void report(const Extent& extent, Status& status) const;

 private:
  struct Journey {
    Instant began;
    Int from;
    Progress on_this_engine;
  };

  bool dense() const { return timeline_.world().engine() != nullptr; }
  Int generations_left() const;
  bool long_way_to_go() const;
  Int generations_due() const;
  Progress advance_or_halt(const Int& generations);

  const SimulationSetup& setup_;
  Timeline& timeline_;
  LiveTimings& timings_;
  Mailbox& mailbox_;
  bool running_ = false;
  Pacer pacer_;
  uint64_t followed_engine_ = 0;
  std::optional<bool> slow_;  // Whether a command would wait noticeably for a dense slice.
  Checkpointer checkpointer_;
  std::optional<Journey> journey_;
  Instant last_slice_;
  Seconds checkpoint_time_{};
};

}  // namespace warplife
