// How far to leap.
//
// The longer the stride, the less a generation costs; but nothing can be shown or saved until a
// leap lands. So the first try is all the way. If that takes too long, strides start small, and
// double for as long as each lands in time.
#pragma once

#include <algorithm>
#include <climits>

#include "core/base/clock.hpp"
#include "core/base/int.hpp"

namespace warplife::cpu::hashlife {

// A stride is the log of its generations.
class Strides {
 public:
  // Short leaps go first, while the pattern is young. That also keeps later ones in step.
  int next(const Int& left) const {
    return std::min(longest_, static_cast<int>(mpz_scan1(left.get_mpz_t(), 0)));
  }

  bool overdue(int stride, Seconds spent, Seconds budget) const {
    return stride > base && spent > 4 * target(budget);
  }

  void gave_up(int stride) {
    longest_ = longest_ == INT_MAX ? std::min(stride - 1, 6) : stride - 1;
  }

  // For want of memory, or of plane.
  void did_not_fit(int stride) {
    longest_ = stride - 1;
    wait_ = 8;
  }

  void landed(int stride, Seconds spent, Seconds budget) {
    if (stride <= base) overhead_ = spent;
    if (stride > base && spent > 2 * target(budget)) {
      longest_ = stride - 1;
    } else if (stride == longest_ && spent < target(budget) && --wait_ < 0) {
      longest_ = std::min(longest_ + 1, limit_exponent);
      wait_ = 0;
    }
  }

 private:
  static constexpr int base = 4;  // One base case. A shorter leap takes as long.

  // Even the shortest leap visits the whole pattern, which for a large one is over any budget.
  Seconds target(Seconds budget) const { return std::max(8 * budget, 4 * overhead_); }

  int longest_ = INT_MAX;
  int wait_ = 0;  // Leaps until a longer one is tried.
  Seconds overhead_{};
};

}  // namespace warplife::cpu::hashlife
