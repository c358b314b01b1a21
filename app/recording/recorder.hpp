// An exact run of a pattern's generations as a GIF or a video, with no display.
//
// The run is made twice: once to find what the picture must hold, and once to draw it. So no more
// than a frame is ever in memory.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>

#include "app/recording/frames.hpp"
#include "app/recording/options.hpp"
#include "core/base/error.hpp"
#include "core/life/engine_info.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

struct Recorded {
  RecordingPace pace;
  Framing framing;
};

struct RecordingStopped : Error {
  using Error::Error;
};

// Where a recording runs, and who watches it.
struct RecordingHost {
  const EngineTable& engines;
  EngineOptions engine_options;
  std::stop_token stop;
  std::function<void(double)> progress = [](double) {};  // From 0 to 1.
};

// Throws what record would for an unknown extension, a missing ffmpeg, or a place that cannot be
// written.
void check_recording_path(const std::filesystem::path& path);

// Writes atomically, in the format of the extension. Throws Error, or RecordingStopped after a stop
// request, and then leaves the file as it was.
Recorded record(const Pattern& pattern, const RecordingOptions& options,
                const std::filesystem::path& path, const RecordingHost& host);

std::string describe(const Recorded& recorded);  // 3 frames of 304x304 pixels, …

}  // namespace warplife
