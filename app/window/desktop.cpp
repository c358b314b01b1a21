#include "app/window/desktop.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>

#include "app/window/keys.hpp"
#include "core/base/clock.hpp"
#include "core/base/error.hpp"
#include "render/gl_objects.hpp"

namespace warplife {
namespace {

std::atomic<bool> woken = false;

[[noreturn]] void fail(const std::string& what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw Error(what + " (" + (reason != nullptr ? reason : "no reason given") +
              "); `warplife run` advances a pattern without a window");
}

Size size_from(void (*query)(GLFWwindow*, int*, int*), GLFWwindow* window) {
  int width = 0;
  int height = 0;
  query(window, &width, &height);
  return {width, height};
}

DesktopWindow& owner(GLFWwindow* window) {
  return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window));
}

std::deque<Event>& queue(GLFWwindow* window) { return owner(window).events(); }

void redraw(GLFWwindow* window) { queue(window).emplace_back(event::Redraw{}); }

void on_key(GLFWwindow* window, int key, int scancode, int action, int modifiers) {
  const bool repeated = action == GLFW_REPEAT;
  if (repeated && queue(window).size() > 2) return;  // A held key must not run ahead of the frames.
  queue(window).emplace_back(
      event::Key{key, scancode, action, modifiers,
                 action == GLFW_RELEASE ? "" : chord(key, scancode, modifiers), repeated});
}

void on_button(GLFWwindow* window, int button, int action, int modifiers) {
  if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
  queue(window).emplace_back(event::Click{static_cast<Button>(button), action == GLFW_PRESS,
                                          (modifiers & GLFW_MOD_SHIFT) != 0});
}

// The monitor that holds the window's middle, where the desktop tells; else the primary one.
GLFWmonitor* monitor_of(GLFWwindow* window) {
  const Size corner = size_from(glfwGetWindowPos, window);
  const Size size = size_from(glfwGetWindowSize, window);
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int index = 0; index < count; ++index) {
    int x = 0;
    int y = 0;
    glfwGetMonitorPos(monitors[index], &x, &y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitors[index]);
    const Point middle{corner.width + size.width / 2, corner.height + size.height / 2};
    if (mode != nullptr && Rect{x, y, mode->width, mode->height}.contains(middle)) {
      return monitors[index];
    }
  }
  return glfwGetPrimaryMonitor();
}

// GLFW 3.3 cannot name its platform, but only on Wayland is a window's position an error.
bool is_on_wayland(GLFWwindow* window) {
  glfwGetError(nullptr);
  glfwGetWindowPos(window, nullptr, nullptr);
  return glfwGetError(nullptr) != GLFW_NO_ERROR;
}

// The size that the window must shrink to, if it is too large for the screen.
std::optional<Size> size_to_fit(GLFWwindow* window, bool on_wayland) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return std::nullopt;
  int width = 0;
  int height = 0;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  if (on_wayland) {
    // There the area is the whole screen in pixels, panels and all, and a window's size is scaled.
    constexpr float share_clear_of_panels = 0.85F;
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    width = static_cast<int>(width * share_clear_of_panels / scale);
    height = static_cast<int>(height * share_clear_of_panels / scale);
  }
  const Size size = size_from(glfwGetWindowSize, window);
  const Size fitting{std::min<int64_t>(size.width, width), std::min<int64_t>(size.height, height)};
  return width <= 0 || height <= 0 || fitting == size ? std::nullopt : std::optional(fitting);
}

GLFWwindow* create_window(const DesktopOptions& options) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.exact_size ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "warplife");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warplife");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "warplife");
#endif
  GLFWwindow* window =
      glfwCreateWindow(options.size.width, options.size.height, "warplife", nullptr, nullptr);
  if (window == nullptr) fail("cannot open a window with OpenGL 3.3");
  return window;
}

}  // namespace

DesktopWindow::Library::Library() {
  if (glfwInit() == GLFW_FALSE) fail("there is no display");
  // On Wayland GLFW writes the clipboard to a pipe, whose reader may close it early. Unlike
  // SIG_IGN, a handler is not passed on to children.
  pipe_handler_before = std::signal(SIGPIPE, [](int) {});
}

DesktopWindow::Library::~Library() {
  glfwTerminate();
  std::signal(SIGPIPE, pipe_handler_before);
}

DesktopWindow::DesktopWindow(const DesktopOptions& options)
    : window_(create_window(options), glfwDestroyWindow), on_wayland_(is_on_wayland(handle())) {
  const std::optional<Size> smaller =
      options.exact_size ? std::nullopt : size_to_fit(handle(), on_wayland_);
  if (smaller && on_wayland_) {
    // A resize would not reach the first frame's buffer, by which the desktop places the window.
    window_.reset(create_window({.size = *smaller}));
  } else if (smaller) {
    glfwSetWindowSize(handle(), smaller->width, smaller->height);
  }
  glfwMakeContextCurrent(handle());
  // Wayland never tears, and there a swap that waits may do so for as long as the window is hidden.
  glfwSwapInterval(options.vertical_sync && !on_wayland_ ? 1 : 0);
  render::load_gl(glfwGetProcAddress);
  survey();
  listen();
}

void DesktopWindow::listen() {
  glfwSetWindowUserPointer(handle(), this);
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    const DesktopWindow& self = owner(window);
    queue(window).emplace_back(
        event::Move{render::pointer_to_pixel({x, y}, self.size_, self.framebuffer_)});
  });
  glfwSetMouseButtonCallback(handle(), on_button);
  glfwSetKeyCallback(handle(), on_key);
  glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) {
    queue(window).emplace_back(event::Crossing{entered == GLFW_TRUE});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
    queue(window).emplace_back(event::Scroll{{x, y}});
  });
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code_point) {
    queue(window).emplace_back(event::Character{code_point});
  });
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) queue(window).emplace_back(event::Drop{paths[0]});
  });
  glfwSetWindowCloseCallback(
      handle(), [](GLFWwindow* window) { queue(window).emplace_back(event::Close{}); });
  glfwSetWindowRefreshCallback(handle(), redraw);
  glfwSetWindowIconifyCallback(handle(), [](GLFWwindow* window, int) { redraw(window); });
  glfwSetWindowContentScaleCallback(handle(),
                                    [](GLFWwindow* window, float, float) { redraw(window); });
  const auto on_change = [](GLFWwindow* window, int, int) {
    owner(window).survey();
    redraw(window);
  };
  glfwSetFramebufferSizeCallback(handle(), on_change);
  glfwSetWindowSizeCallback(handle(), on_change);
  glfwSetWindowPosCallback(handle(), on_change);
}

void DesktopWindow::wake() {
  woken = true;
  glfwPostEmptyEvent();
}

// GLFW's own wait ends at any message from the display, and Wayland answers every frame with one.
void DesktopWindow::wait(std::optional<Seconds> timeout) {
  const Instant start = clock_now();
  const size_t events_before = events_.size();
  glfwPollEvents();
  while (!woken.exchange(false) && events_.size() == events_before) {
    if (!timeout) {
      glfwWaitEvents();
      continue;
    }
    const Seconds left = *timeout - (clock_now() - start);
    if (left <= Seconds(0)) return;
    glfwWaitEventsTimeout(left.count());
  }
}

Size DesktopWindow::framebuffer() const {
  if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE) return {};
  return framebuffer_;
}

float DesktopWindow::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  // In quarters, as X11 may derive it from a screen's rough size in millimetres.
  return std::clamp(std::round(scale * 4) / 4, 1.0F, 4.0F);
}

void DesktopWindow::survey() {
  size_ = size_from(glfwGetWindowSize, handle());
  framebuffer_ = size_from(glfwGetFramebufferSize, handle());
  GLFWmonitor* monitor = monitor_of(handle());
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  frame_period_ =
      Seconds(1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60));
}

void DesktopWindow::present() {
  if (!shown_) glfwShowWindow(handle());
  shown_ = true;
  glfwSwapBuffers(handle());
}

void DesktopWindow::restore() { glfwRestoreWindow(handle()); }

void DesktopWindow::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle(), title.c_str());
}

void DesktopWindow::set_full_screen(bool full) {
  if (full == windowed_.has_value()) return;
  if (!full) {
    glfwSetWindowMonitor(handle(), nullptr, windowed_->x, windowed_->y, windowed_->width,
                         windowed_->height, GLFW_DONT_CARE);
    windowed_.reset();
    return;
  }
  GLFWmonitor* monitor = monitor_of(handle());
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return;
  const Size corner = size_from(glfwGetWindowPos, handle());
  windowed_ = rect_at({corner.width, corner.height}, size_from(glfwGetWindowSize, handle()));
  glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

}  // namespace warplife
