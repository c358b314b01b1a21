#pragma once

#include <chrono>

#include "core/engine.hpp"

namespace warplife {

using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

// As a time to wake up: only when something happens.
inline constexpr Instant never = Instant::max();

inline Instant clock_now() { return std::chrono::steady_clock::now(); }

}  // namespace warplife
