// The desktop's window, through GLFW: an OpenGL context and a queue of events.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "app/window/events.hpp"
#include "core/life/engine.hpp"

struct GLFWwindow;

namespace warplife {

struct DesktopOptions {
  Size size;                // At 96 dpi.
  bool exact_size = false;  // If so, it is in pixels and may exceed the screen.
  bool vertical_sync = true;
};

class DesktopWindow {
 public:
  // Hidden until the first present(). Throws Error if there is no display, or no OpenGL 3.3.
  explicit DesktopWindow(const DesktopOptions& options);
  DesktopWindow(const DesktopWindow&) = delete;
  DesktopWindow& operator=(const DesktopWindow&) = delete;

  // Ends a wait, from any thread.
  static void wake();

  // Adds to events(). With no timeout, it waits for an event or a wake.
  void wait(std::optional<Seconds> timeout);
  std::deque<Event>& events() { return events_; }

  GLFWwindow* handle() const { return window_.get(); }
  bool on_wayland() const { return on_wayland_; }
  Size framebuffer() const;  // Empty while minimised.
  float scale() const;       // Framebuffer pixels to one at 96 dpi.
  Seconds frame_period() const { return frame_period_; }

  void present();
  void restore();  // From being minimised.
  void set_title(const std::string& title);
  void set_full_screen(bool full);

 private:
  struct Library {
    Library();
    ~Library();

    void (*pipe_handler_before)(int) = nullptr;
  };

  void listen();
  void survey();

  Library library_;
  std::deque<Event> events_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  bool on_wayland_;
  std::string title_;
  std::optional<Rect> windowed_;  // Where it returns to from full screen.
  bool shown_ = false;

  // Each would cost a round trip to the display, so they are kept until the window moves or
  // resizes.
  Size size_;
  Size framebuffer_;
  Seconds frame_period_{};
};

}  // namespace warplife
