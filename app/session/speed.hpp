// The playback speeds that the slider and the + and - keys step through.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/simulation/command.hpp"

namespace warplife {

inline constexpr double default_speed = 30;

// Generations a second, slowest first. The last is unlimited_speed.
class Speeds {
 public:
  // An engine that leaps ahead has more, each eight times the last.
  explicit Speeds(bool leaping) {
    for (int exponent = 21; leaping && exponent <= 63; exponent += 3) {
      stops_.push_back(std::ldexp(1.0, exponent));
    }
    stops_.push_back(unlimited_speed);
  }

  int last() const { return static_cast<int>(stops_.size()) - 1; }
  double at(int index) const { return stops_[std::clamp(index, 0, last())]; }
  int index_of(double speed) const {
    return static_cast<int>(std::ranges::lower_bound(stops_, speed) - stops_.begin());
  }

 private:
  std::vector<double> stops_ = {1,   2,   4,    8,    15,  30,  60,  120,
                                300, 600, 1500, 3000, 1e4, 3e4, 1e5, 1e6};
};

}  // namespace warplife
