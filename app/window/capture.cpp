#include "app/window/capture.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/machine/engine_table.hpp"
#include "app/recording/recorder.hpp"
#include "app/session/pictures.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/clock.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr size_t largest_film = size_t{256} << 20;  // Bytes.

template <typename Result>
bool ready(const std::future<Result>& future) {
  return future.wait_for(Seconds(0)) == std::future_status::ready;
}

void count_frame(Recording& recording) {
  log_line("Recorded frame " + std::to_string(++recording.frames));
}

}  // namespace

Capture::~Capture() {
  if (film_) finish_film();
}

void Capture::record(Session& session, Scene& scene) {
  // Browsers show nothing faster than this, and nobody wants to watch the pauses.
  constexpr Seconds shortest(0.02);
  constexpr Seconds longest(1);
  const ViewSlot slot = session.recording->fixed ? film_view : main_view;
  const std::shared_ptr<const ViewImage> source = scene.image(slot);
  const Instant now = clock_now();
  // No image is also the answer where there is nothing in view.
  if (!source && session.status->view_requests != view_requests(session)) return;
  if (!film_) {
    Image first = scene.picture(session, slot, std::nullopt);
    auto encoder = std::make_shared<GifEncoder>(first.size);
    film_ = Film{session.recording->path, std::move(encoder), {}, std::move(first), now};
    film_->source = source;
    count_frame(*session.recording);
    return;
  }
  Film& film = *film_;
  if (source == film.source || now - film.held_since < shortest) return;
  if (film.encoding.valid() && !ready(film.encoding)) return;
  if (film.encoding.valid() && film.encoding.get() > largest_film) {
    toast(session, Severity::warning, "The recording stopped at 256 MiB.");
    session.recording.reset();
    return;
  }
  film.source = source;
  Image next = scene.picture(session, slot, film.held.size);
  if (next.pixels == film.held.pixels) return;

  film.last_delay = std::min(now - std::exchange(film.held_since, now), longest);
  film.encoding =
      std::async(std::launch::async, [encoder = film.encoder, delay = film.last_delay,
                                      frame = std::exchange(film.held, std::move(next))] {
        encoder->add_frame(frame, delay);
        return encoder->bytes_so_far();
      });
  count_frame(*session.recording);
}

void Capture::finish_film() {
  writes_.push_back(std::async(std::launch::async, [film = std::move(*film_)]() mutable {
    if (film.encoding.valid()) film.encoding.get();
    film.encoder->add_frame(film.held, film.last_delay);
    return written({"recording", film.path, std::move(*film.encoder).finish()});
  }));
  film_.reset();
}

void Capture::serve_filming(Session& session) {
  Filming& filming = *session.filming;
  if (!filming_) {
    log_line("Recording to " + filming.path);
    filming_done_ = 0;
    filming_.emplace(
        [] {},
        [this, filming,
         engine_options = session.status->engine_options](const std::stop_token& stop) {
          const EngineTable engines = builtin_engines();
          const RecordingHost host{engines, engine_options, stop,
                                   [this](double done) { filming_done_ = done; }};
          return describe(warplife::record(filming.pattern, filming.options, filming.path, host));
        });
  }
  filming.done = filming_done_;
  if (filming.cancelled) filming_->stop();
  if (!filming_->done()) return;
  const std::string path = std::exchange(session.filming, {})->path;
  try {
    toast(session, Severity::info, "Saved " + path + ": " + finish(filming_));
  } catch (const RecordingStopped&) {
    toast(session, Severity::info, "The recording was cancelled, and nothing was written.");
  } catch (...) {
    session.quitting = false;  // Nobody would see why.
    throw;
  }
}

Capture::Output Capture::written(Output output) {
  output.failure.clear();
  try {
    write_atomically(output.path, output.bytes);
  } catch (const Error& error) {
    output.failure = error.what();
  }
  return output;
}

void Capture::collect_writes(Session& session) {
  for (std::future<Output>& write : writes_) {
    if (!ready(write)) continue;
    try {
      Output output = write.get();
      if (output.failure.empty()) {
        toast(session, Severity::info, "Saved " + output.path);
      } else {
        refused_.push_back(std::move(output));
      }
    } catch (const std::exception& failure) {  // In encoding, so there is nothing to keep.
      toast(session, Severity::error, failure.what());
      if (session.quitting) losses_.emplace_back(failure.what());
    }
  }
  std::erase_if(writes_, [](const std::future<Output>& write) { return !write.valid(); });
}

// It stays in refused_ until it has a new path, so a cancelled dialog brings the question back.
void Capture::ask_about_refused(Session& session) {
  const Output& output = refused_.front();
  const Reply write_again = [this](Session&, const std::string& path) {
    refused_.front().path = path;
    writes_.push_back(std::async(std::launch::async, written, std::move(refused_.front())));
    refused_.pop_front();
  };
  const Reply choose = [write_again, title = "Save the " + output.noun,
                        name = std::filesystem::path(output.path).filename().string()](
                           Session& later, const std::string&) {
    choose_picture_file(later, title, name, write_again);
  };
  const Reply discard = [this](Session& later, const std::string&) {
    if (later.quitting) losses_.push_back(refused_.front().failure);
    refused_.pop_front();
  };
  session.prompts.push_back({.title = "The " + output.noun + " was not saved",
                             .text = as_sentence(session, output.failure) + ".",
                             .choices = {{"Save elsewhere…", choose}, {"Discard", discard}}});
}

void Capture::serve(Session& session, Scene& scene, bool dialog_open) {
  // A still board is worth the moment that a glide, and its last view, take to arrive.
  const Status& status = *session.status;
  const bool settled =
      status.running || status.busy ||
      (!session.navigation.moving() && status.view_requests == view_requests(session));
  if (session.picture_path && settled) {
    const std::optional<std::string> path = std::exchange(session.picture_path, {});
    writes_.push_back(
        std::async(std::launch::async,
                   [path = *path, image = scene.picture(session, main_view, std::nullopt)] {
                     return written({"picture", path, encode_png(image)});
                   }));
  }
  if (session.recording) attempt(session, [&] { record(session, scene); });
  if (film_ && !session.recording) finish_film();
  if (session.filming) attempt(session, [&] { serve_filming(session); });

  collect_writes(session);
  const bool asking = dialog_open || session.file_request || !session.prompts.empty();
  if (!refused_.empty() && !asking) ask_about_refused(session);
  session.captures_unwritten = busy();
}

}  // namespace warplife
