// What the commands say on the standard error.
#pragma once

#include <string>
#include <string_view>

#include "core/base/clock.hpp"

namespace warplife {

void print_error(std::string_view message);
void print_warning(std::string_view message);

// Shows only at a terminal, and only once the work has proved long. Its line is wiped at the end.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // `done` is from 0 to 1. Cheap enough to call often.
  void update(double done, std::string_view doing);

  // Call before printing anything else; the next update draws the bar again.
  void clear();

 private:
  Instant started_ = clock_now();
  Instant next_drawing_;
  bool at_terminal_;
  bool showing_ = false;
};

}  // namespace warplife
