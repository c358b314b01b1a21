// Timing the simplest loop of a kind, to find what limits an engine on this CPU.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/clock.hpp"

namespace warplife::cpu {

// work(repeats) does `amount` of something that many times. Gives the best amount a second.
template <typename Work>
double best_rate(double amount, Work work) {
  constexpr Seconds long_enough{0.0005};
  double best = 0;
  int64_t repeats = 1;
  for (int runs = 0; runs < 2;) {
    const Instant start = clock_now();
    work(repeats);
    const Seconds took = clock_now() - start;
    if (took < long_enough) {
      repeats *= 2;
      continue;
    }
    best = std::max(best, amount * static_cast<double>(repeats) / took.count());
    ++runs;
  }
  return best;
}

}  // namespace warplife::cpu
