// Whether a status carries on from the one before it, so that trails and glow may carry on too.
#pragma once

#include <deque>

#include "core/simulation/status.hpp"

namespace warplife {

// It moves or replaces cells wholesale, or jumps in time. Drawing and stepping do not.
bool is_upheaval(const Command& command);

enum class Break {
  none,
  long_step,  // What has changed is still of interest, but a trail would only be a ghost.
  upheaval,
};

class Continuity {
 public:
  // Takes the number of a command that is_upheaval.
  void expect_upheaval(uint64_t command) { expected_.push_back(command); }

  // Since the status that it last took.
  Break take(const Status& status);

 private:
  std::deque<uint64_t> expected_;
  uint64_t board_ = 0;
  Int generation_;
  bool running_ = false;
};

}  // namespace warplife
