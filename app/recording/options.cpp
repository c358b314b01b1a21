#include "app/recording/options.hpp"

#include <algorithm>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"

namespace warplife {

RecordingPace pace_of(const RecordingOptions& options) {
  if (options.generations < 1) throw Error("a recording needs at least 1 generation");
  if (options.step < 1) throw Error("the step must be at least 1 generation");
  if (const int64_t scale = options.scale.value_or(1); scale < 1 || scale > longest_recorded_side) {
    throw Error(fmt::format("the scale must be from 1 to {} pixels a cell", longest_recorded_side));
  }
  if (const int rate = options.frame_rate.value_or(1); rate < 1 || rate > highest_frame_rate) {
    throw Error(fmt::format("the rate must be from 1 to {} frames a second", highest_frame_rate));
  }
  const Int frames = (options.generations + options.step - 1) / options.step;
  if (frames > most_recorded_frames) {
    throw Error(fmt::format("that makes {} frames, and the most is {}: take a larger step",
                            short_number(frames), with_commas(most_recorded_frames)));
  }
  // A short period would only flicker at the rate that a long run wants.
  const int64_t count = to_int64(frames);
  return {count, options.frame_rate.value_or(std::clamp<int>(count / 3, 5, 30))};
}

}  // namespace warplife
