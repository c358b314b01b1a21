// The playback speeds that the slider and the + and - keys step through.
#pragma once

#include <algorithm>
#include <array>

#include "core/simulation/command.hpp"

namespace warplife {

inline constexpr double default_speed = 30;
inline constexpr std::array<double, 17> speeds = {
    1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1500, 3000, 1e4, 3e4, 1e5, 1e6, unlimited_speed};

inline int speed_index(double speed) {
  return static_cast<int>(std::ranges::lower_bound(speeds, speed) - speeds.begin());
}

inline double speed_at(int index) { return speeds[std::clamp<int>(index, 0, speeds.size() - 1)]; }

}  // namespace warplife
