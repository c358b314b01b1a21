#pragma once

#include <stop_token>
#include <thread>

namespace warplife {

// While one lives, Ctrl+C and SIGTERM request a stop instead of ending the process. A repeat does
// no more, so it cannot cut short the save that follows. Only one may live at a time.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::thread watcher_;
};

}  // namespace warplife
