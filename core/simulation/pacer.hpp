// How many generations to run, and when, at the speed asked for. It reads no clock itself.
//
// A dense engine is given whatever is owed. One that leaps is given a steady power of two, about
// once a frame, as what it remembers of one stride is of little use for another. At unlimited speed
// that step keeps doubling.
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
  void set_leaping(bool leaping) { leaping_ = leaping; }
  // Takes back the doublings that have made the step longer than this.
  void limit_doubling(const Int& longest_step);

  // The first step is due at once.
  void start(Instant now);

  Int step() const { return power_of_two(step_exponent()); }
  Int due(Instant now) const;
  Instant next_due() const;
  void ran(const Int& generations, Instant now);

  double achieved() const { return achieved_; }

 private:
  bool flat_out() const { return speed_ == unlimited_speed && !leaping_; }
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
};

}  // namespace warplife
