#include "app/recording/recorder.hpp"

#include <cmath>

#include "app/recording/video.hpp"
#include "core/base/digits.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/images/gif.hpp"
#include "core/life/world.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

constexpr double survey_share = 0.2;  // Of the progress.

// None for a GIF.
std::optional<VideoFormat> video_format(const fs::path& path) {
  const std::string name = lowered(path.filename().string());
  if (name.ends_with(".gif")) return std::nullopt;
  if (name.ends_with(".mp4")) return VideoFormat::mp4;
  if (name.ends_with(".webm")) return VideoFormat::webm;
  throw Error(fmt::format("the name must end in .gif, .mp4 or .webm (cannot tell the format of {})",
                          path.string()));
}

void check_stop(const std::stop_token& stop) {
  if (stop.stop_requested()) throw RecordingStopped("stopped");
}

void go_to_frame(World& world, int64_t frame, const Int& step, const std::stop_token& stop) {
  if (frame > 0) world.advance(step, stop);
  check_stop(stop);
}

// What every frame must hold. When following, only its size matters.
Box survey(World& world, const RecordingOptions& options, int64_t frames,
           const RecordingHost& host) {
  Box held;
  for (int64_t frame = 0; frame < frames; ++frame) {
    go_to_frame(world, frame, options.step, host.stop);
    Box bounds = world.extent().bounds;
    if (options.follow) bounds.x = bounds.y = 0;
    held = enclosing(held, bounds);
    framing_for(held, options.scale);  // Too large a picture is refused as soon as that is known.
    host.progress(survey_share * ratio(frame + 1, frames));
  }
  if (held.empty()) throw Error("there are no live cells to record");
  return held;
}

void encode_gif(const Recorded& plan, const std::function<Image()>& next_frame,
                const ByteSink& sink) {
  GifEncoder encoder(plan.framing.pixels());
  for (int64_t frame = 0; frame < plan.pace.frames; ++frame) {
    encoder.add_frame(next_frame(), Seconds(1.0 / plan.pace.frame_rate));
    sink(encoder.take_bytes());
  }
  sink(std::move(encoder).finish());
}

Recorded run_twice(const Pattern& pattern, const RecordingOptions& options, const fs::path& path,
                   const RecordingHost& host) {
  const RecordingPace pace = pace_of(options);
  const render::Palette& palette = render::palettes.at(options.palette);
  check_recording_path(path);

  World world(host.engines, {.options = host.engine_options}, pattern, 2 * options.generations);
  const Box held = survey(world, options, pace.frames, host);
  const Recorded plan{pace, framing_for(held, options.scale)};
  world.restore(pattern);

  int64_t frame = 0;
  const auto next_frame = [&] {
    go_to_frame(world, frame++, options.step, host.stop);
    host.progress(std::lerp(survey_share, 1, ratio(frame, pace.frames)));
    const Box area = area_round(plan.framing, options.follow ? world.extent().bounds : held);
    return paint(world.view(area, plan.framing.level), area, plan.framing, palette);
  };
  write_atomically(path, [&](const ByteSink& sink) {
    if (const std::optional<VideoFormat> format = video_format(path)) {
      encode_video({*format, plan.framing.pixels(), pace, palette.dead}, next_frame, sink,
                   host.stop);
    } else {
      encode_gif(plan, next_frame, sink);
    }
    check_stop(host.stop);
  });
  return plan;
}

}  // namespace

void check_recording_path(const fs::path& path) {
  if (video_format(path)) require_ffmpeg();
  check_writable(path);
}

Recorded record(const Pattern& pattern, const RecordingOptions& options, const fs::path& path,
                const RecordingHost& host) {
  try {
    return run_twice(pattern, options, path, host);
  } catch (const Error&) {
    check_stop(host.stop);  // A stop also shows as a failure of ffmpeg.
    throw;
  }
}

std::string describe(const Recorded& recorded) {
  const auto& [pace, framing] = recorded;
  const std::string scale =
      framing.level > 0
          ? fmt::format("{0}x{0} cells a pixel", short_number(power_of_two(framing.level)))
          : fmt::format("{} pixel{} a cell", framing.scale, framing.scale == 1 ? "" : "s");
  return fmt::format("{} frame{} of {} pixels, {} a second, at {}", with_commas(pace.frames),
                     pace.frames == 1 ? "" : "s", format_size(framing.pixels()), pace.frame_rate,
                     scale);
}

}  // namespace warplife
