// Moves the timeline on, a slice at a time: at the user's speed, or flat out on a journey.
#pragma once

#include <optional>
#include <string>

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
  // Commands come in bursts. A slow engine rests a moment after one, or each would wait for it.
  void give_way();
  // Suits the pace to the engine and the board, either of which may have been replaced, and tells
  // `auto` how much of a hurry there is.
  void follow_board();

  Pace pace() const;
  bool travelling() const { return timeline_.destination().has_value(); }
  bool moving() const { return running_ || travelling(); }
  bool hurried() const { return hurry() != Hurry::none; }

  // Until then a journey is not shown, so that a short one looks like a jump.
  Instant journey_shown_at() const;

  // Runs a slice if one is due. True if it did.
  bool run_slice();
  Instant next_due() const;

  void tend_checkpoints();
  void abandon_checkpoint() { checkpointer_.abandon(); }

  void report(const Extent& extent, Status& status) const;

 private:
  struct Journey {
    Instant began;
    Int from;
    Progress on_this_engine;
  };

  bool leaps() const { return timeline_.world().engine_info().leaps; }
  Hurry hurry() const;
  bool at_a_checkpoint() const;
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
  std::optional<std::string> skipping_;  // Its name, unless it is dense.
  bool left_skipping_engine_ = false;    // The next may be unable to redo what that one did.
  std::optional<bool> slow_;  // Whether a command would wait noticeably for a dense slice.
  Checkpointer checkpointer_;
  std::optional<Journey> journey_;
  Instant last_slice_;
  Instant resting_until_;
  Seconds checkpoint_time_{};
};

}  // namespace warplife
