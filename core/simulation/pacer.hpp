// How many generations to run, and when, at the speed asked for. It reads no clock itself.
//
// Most engines are given whatever is owed. One that leaps is given a steady power of two, about
// once a frame, as what it remembers of one stride is of little use for another. At unlimited speed
// that step keeps doubling. The others then start with a step that only a sleeping board can keep
// up with, so they run flat out, and such a board does not reach the end of time in a moment.
#pragma once

#include "core/base/clock.hpp"
#include "core/base/int.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

class Pacer {
 public:
  explicit Pacer(double speed) { set_speed(speed); }

  double speed() const { return speed_; }
  void set_speed(double generations_per_second);
  // At unlimited speed, an engine that leaps starts at the last one's pace times `speed_up`.
  void change_engine(bool leaping, double speed_up = 1);
  // Takes back the doublings that have made the step longer than this.
  void limit_doubling(const Int& longest_step);

  // The first step is due at once.
  void start(Instant now);

  Int step() const { return leaping_ ? power_of_two(step_exponent()) : 1; }
  Int due(Instant now) const;
  Instant next_due() const;
  void ran(const Progress& slice, Instant now);

  double achieved() const { return achieved_; }
  // Whether the engine itself is too slow for the speed, and has been for a while. At unlimited
  // speed every engine is, but one that leaps only once its step has stopped doubling.
  bool behind() const;

 private:
  // The slices of the last moment.
  struct Spell {
    Instant since;
    Seconds earned{};  // What their generations are worth at the speed asked for.
    Seconds work{};    // By the engine's own clock.
  };

  void judge(Seconds earned, Seconds work, Instant now);
  int step_exponent() const;
  Seconds step_time() const;

  double speed_ = unlimited_speed;
  bool leaping_ = false;
  int doublings_ = 0;
  Instant doubled_at_;
  Instant paid_until_;  // The generations due up to here have run.
  Instant counted_since_;
  double counted_ = 0;
  double achieved_ = 0;
  Instant last_ran_;
  Spell spell_;
  int late_spells_ = 0;  // In a row.
};

}  // namespace warplife
