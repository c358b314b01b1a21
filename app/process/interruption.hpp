#pragma once

#include <stop_token>
#include <thread>

namespace warplife {

// While one lives, Ctrl+C, SIGTERM and SIGHUP request a stop instead of ending the process. Only a
// second Ctrl+C ends it, and leaves a file that is being saved as it was. One may live at a time.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace warplife
