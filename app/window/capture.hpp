// Pictures and animations of the board. They are encoded and written off the window's thread.
// One that cannot be written is kept until the user names another file or discards it.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/session/session.hpp"
#include "app/window/scene.hpp"
#include "core/base/job.hpp"
#include "core/images/gif.hpp"

namespace warplife {

class Capture {
 public:
  Capture() = default;
  ~Capture();  // Finishes a recording of the view, and gives up one of generations.
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  // Once a frame, after the scene's update. It asks nothing while the desktop's dialog is open.
  void serve(Session& session, Scene& scene, bool dialog_open);

  // Why any picture or recording was given up on the way out.
  const std::vector<std::string>& losses() const { return losses_; }

  bool busy() const { return film_ || filming_ || !writes_.empty() || !refused_.empty(); }

 private:
  // A frame is held back until the next one tells how long it lasted.
  struct Film {
    std::string path;
    std::shared_ptr<GifEncoder> encoder;
    std::future<size_t> encoding;  // Gives the file's size so far.
    Image held;
    Instant held_since;
    Seconds last_delay{0.1};
    std::shared_ptr<const ViewImage> source;
  };

  struct Output {
    std::string noun;  // "picture" or "recording".
    std::string path;
    std::string bytes;
    std::string failure;  // Of the last try to write it.
  };

  void record(Session& session, Scene& scene);
  void finish_film();
  void serve_filming(Session& session);
  void collect_writes(Session& session);
  void ask_about_refused(Session& session);
  static Output written(Output output);

  std::optional<Film> film_;
  std::atomic<double> filming_done_ = 0;
  std::optional<Job<std::string>> filming_;  // Gives a description of the file.
  std::vector<std::future<Output>> writes_;
  std::deque<Output> refused_;
  std::vector<std::string> losses_;
};

}  // namespace warplife
