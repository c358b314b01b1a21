#include "app/process/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace warplife {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wipe_line = "\r\x1B[K";

void say(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string format_wait(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

void print_error(std::string_view message) { say(fmt::format("warplife: {}\n", message)); }

void print_warning(std::string_view message) { print_error(fmt::format("warning: {}", message)); }

ProgressBar::ProgressBar()
    : next_drawing_(started_ + 500ms), at_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(double done, std::string_view doing) {
  const Instant now = clock_now();
  if (!at_terminal_ || now < next_drawing_) return;
  next_drawing_ = now + 100ms;
  constexpr int width = 20;
  done = std::clamp(done, 0.0, 1.0);
  std::string line =
      fmt::format("[{:<{}}] {:3}%  {}", std::string(static_cast<size_t>(done * width), '#'), width,
                  static_cast<int>(done * 100), doing);
  // Work that speeds up as it goes, as hashlife does, starts with an absurd estimate.
  constexpr Seconds longest_estimate = 10'000h;
  if (const Seconds left = (now - started_) * (1 - done) / done; left < longest_estimate) {
    line += fmt::format(", {} left", format_wait(left.count()));
  }
  // A line that wrapped could not be wiped.
  say(std::string(wipe_line) + line.substr(0, terminal_columns() - 1));
  showing_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(showing_, false)) say(wipe_line);
}

}  // namespace warplife
