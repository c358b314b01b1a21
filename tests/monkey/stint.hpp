// How long the monkey plays, and with which seed.
//   WARPLIFE_MONKEY_SECONDS  run each test this long, instead of a fixed number of rounds
//   WARPLIFE_MONKEY_SEED     another seed than 1
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>

#include "core/base/clock.hpp"

namespace warplife {

inline int64_t from_environment(const char* variable, int64_t otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::stoll(value) : otherwise;
}

inline uint64_t monkey_seed() { return from_environment("WARPLIFE_MONKEY_SEED", 1); }

class Stint {
 public:
  explicit Stint(int full_rounds) : full_rounds_(full_rounds) {}

  // Counts a round, and returns how much of the stint has gone: 1 or more at its end.
  double count_round() {
    ++rounds_;
    if (time_ > Seconds(0)) return elapsed() / time_;
    return std::max(static_cast<double>(rounds_) / full_rounds_, elapsed() / longest_default_run);
  }

  int rounds() const { return rounds_; }
  bool full() const { return rounds_ >= full_rounds_; }
  Seconds elapsed() const { return clock_now() - start_; }
  Seconds time_asked_for() const { return time_; }

 private:
  // Sanitizers make a round many times slower.
  static constexpr Seconds longest_default_run{30};

  int full_rounds_;
  int rounds_ = 0;
  Seconds time_{from_environment("WARPLIFE_MONKEY_SECONDS", 0)};
  Instant start_ = clock_now();
};

}  // namespace warplife
