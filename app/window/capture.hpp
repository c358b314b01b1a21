// Pictures and animations of the board. They are encoded and written off the window's thread.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/session/session.hpp"
#include "app/window/scene.hpp"
#include "core/images/gif.hpp"

namespace warplife {

class Capture {
 public:
  Capture() = default;
  ~Capture();  // Finishes a recording under way.
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  // Once a frame, after the scene's update.
  void serve(Session& session, Scene& scene);

  // Ends a recording, waits for all that is being written, and says why any of it failed.
  std::vector<std::string> finish();

  bool busy() const { return film_ || !writes_.empty(); }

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

  void record(Session& session, Scene& scene);
  void finish_film();

  std::optional<Film> film_;
  std::vector<std::future<std::string>> writes_;  // Each gives the path that it wrote.
};

}  // namespace warplife
