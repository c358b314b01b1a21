#pragma once

#include <chrono>
#include <stop_token>
#include <thread>

namespace warplife {

// Asks for a stop from another thread, so that it can arrive in the middle of the work.
class DelayedStop {
 public:
  explicit DelayedStop(std::chrono::microseconds delay)
      : stopper_([this, delay] {
          std::this_thread::sleep_for(delay);
          source_.request_stop();
        }) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread stopper_;
};

}  // namespace warplife
