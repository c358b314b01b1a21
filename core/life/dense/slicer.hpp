// How many generations fit in a slice of time, by how long the last ones took.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/base/clock.hpp"

namespace warplife {

class Slicer {
 public:
  // Whole passes, and at least one.
  int64_t generations(Seconds budget, int pass) const {
    const auto fitting = static_cast<int64_t>(std::min(per_second_ * budget.count(), most_));
    return std::max<int64_t>(fitting / pass, 1) * pass;
  }

  void ran(int64_t generations, Seconds time, Seconds budget) {
    const auto count = static_cast<double>(generations);
    // A slice cut short is mostly overhead, and says nothing of a full one.
    const bool cut_short = 2 * generations < this->generations(budget, 1) && time < budget;
    if (generations == 0 || cut_short) return;
    per_second_ = count / time.count();
    most_ = std::min(fastest_growth * count, most_generations);
  }

 private:
  static constexpr double fastest_growth = 8;
  static constexpr double most_generations = 1e15;

  double per_second_ = 0;
  double most_ = 1;
};

}  // namespace warplife
