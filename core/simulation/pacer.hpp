// How many generations to run, and when: slices short enough to keep commands prompt and long
// enough to keep an engine busy, at the speed asked for. It reads no clock itself.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/clock.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

// Sizes slices by how long the last ones took.
class Slicer {
 public:
  // Whole passes, and at least one.
  int64_t generations(int pass) const { return std::max<int64_t>(generations_ / pass, 1) * pass; }

  // Whether a command would wait noticeably for a slice. An engine throws away the pass that it is
  // stopped in, so quick ones are left to finish.
  bool slow() const { return slow_.value_or(true); }
  bool known_slow() const { return slow_.value_or(false); }

  void ran(int64_t generations, Seconds time);

 private:
  int64_t generations_ = 1;
  std::optional<bool> slow_;
};

class Pacer {
 public:
  explicit Pacer(double speed) { set_speed(speed); }

  double speed() const { return speed_; }
  void set_speed(double generations_per_second);

  // The first generation is due at once.
  void start(Instant now);

  int64_t due(Instant now) const;
  Instant next_due() const;
  void ran(int64_t generations, Instant now);

  double achieved() const { return achieved_; }

 private:
  double speed_ = unlimited_speed;
  Instant paid_until_;  // The generations due up to here have run.
  Instant counted_since_;
  int64_t counted_ = 0;
  double achieved_ = 0;
};

}  // namespace warplife
