// What to record of a pattern. docs/commands.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/base/int.hpp"

namespace warplife {

inline constexpr int64_t longest_recorded_side = 8192;  // Pixels.
inline constexpr int64_t most_recorded_frames = 100'000;
inline constexpr int highest_frame_rate = 50;  // Browsers slow a faster GIF down.

struct RecordingOptions {
  // The frames are generations 0, step, 2 * step and so on, short of this one. So an oscillator's
  // period loops without a repeated frame.
  Int generations = 1;
  Int step = 1;
  std::optional<int64_t> scale;   // Pixels a cell. With none, it suits the pattern.
  std::optional<int> frame_rate;  // A second. With none, it suits the number of frames.
  size_t palette = 0;             // In render::palettes.
  bool follow = false;  // Each frame is centred on its cells, and not all cropped to one place.
};

struct RecordingPace {
  int64_t frames = 0;
  int frame_rate = 0;
};

// Throws Error for options that no pattern can be recorded with.
RecordingPace pace_of(const RecordingOptions& options);

}  // namespace warplife
