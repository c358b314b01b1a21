#pragma once

#include <chrono>

namespace warplife {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

// As a time to wake up: only when something happens.
inline constexpr Instant never = Instant::max();

constexpr double in_ms(Seconds time) { return 1e3 * time.count(); }

inline Instant clock_now() { return std::chrono::steady_clock::now(); }

}  // namespace warplife
