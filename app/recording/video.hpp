// MP4 and WebM, through ffmpeg.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "app/recording/options.hpp"
#include "core/images/image.hpp"

namespace warplife {

enum class VideoFormat { mp4, webm };

// Throws Error, with what to do, unless ffmpeg is on the PATH.
void require_ffmpeg();

struct Video {
  VideoFormat format = VideoFormat::mp4;
  Size size;
  RecordingPace pace;
  uint32_t padding = 0;  // 0xRRGGBB, for the pixel that makes an odd side even.
};

// Asks for each RGB frame in turn, and then gives the file to the sink. ffmpeg writes to a file
// that has no name, so no name of the user's ever reaches it. Throws Error, as after a stop
// request.
void encode_video(const Video& video, const std::function<Image()>& next_frame,
                  const ByteSink& sink, const std::stop_token& stop);

}  // namespace warplife
