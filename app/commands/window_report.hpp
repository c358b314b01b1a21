// What `warplife bench --window` finds, and how it prints that.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "app/options/options.hpp"
#include "core/measure/measurement.hpp"

namespace warplife {

inline constexpr double frame_budget_ms = 16.7;

struct WindowRun {
  measure::Measurement headless;
  std::vector<double> frame_ms;  // Sorted. From a frame's start until OpenGL has finished it.
  Seconds elapsed{};
  double generations = 0;
  double checkpoint_share = 0;
  double watch_share = 0;
  double live_ms = 0;  // A generation, as the engine list shows it at the end.
  Size framebuffer;
  double views_per_second = 0;  // Frames that show a new generation.
  bool interop = false;

  double frames_per_second() const { return frame_ms.size() / elapsed.count(); }
  double percentile(double share) const {
    return frame_ms[static_cast<size_t>(std::ceil(share * frame_ms.size())) - 1];
  }
  double share_in_budget() const {
    const auto within = std::ranges::lower_bound(frame_ms, frame_budget_ms) - frame_ms.begin();
    return static_cast<double>(within) / frame_ms.size();
  }
  double generations_per_second() const { return generations / elapsed.count(); }

  // These are for a dense engine. Another's pace changes with the cells, and with what it has seen.
  double cells_per_second() const {
    return static_cast<double>(headless.spec.size.cells()) * generations_per_second();
  }
  double share_of_headless() const { return cells_per_second() / headless.cells_per_second(); }
};

std::string window_report(const std::vector<WindowRun>& runs, const BenchOptions& options);

}  // namespace warplife
