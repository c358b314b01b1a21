// Dear ImGui's context, fed from the window's events and measured in framebuffer pixels.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/window/intake.hpp"

struct GLFWwindow;

namespace warplife {

class Gui {
 public:
  Gui(GLFWwindow* window, float scale);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  float scale() const { return scale_; }

  // Takes the events of one frame from the queue, and adds what ImGui knows to `intake`.
  std::vector<Event> take_events(std::deque<Event>& queue, Intake intake);

  // A text field's paste is a request, and the text follows when the clipboard has answered.
  bool take_paste_request();
  void paste(const std::string& text);  // Throws Error if it is far too long for a field.

  void begin_frame(Size framebuffer);
  void draw();

 private:
  void feed(const Event& event);
  void feed_key(const event::Key& key);
  void intercept_pastes();

  GLFWwindow* window_;
  float scale_;
  std::optional<render::Pixel> pointer_;
  unsigned buttons_ = 0;
  bool paste_requested_ = false;
  unsigned pasting_field_ = 0;  // ImGui's ID.
  std::string pasted_;          // To type on the next frame.
  bool control_hidden_ = false;
  int frames_between_fields_ = 0;  // After Tab, ImGui drops what is typed until the next is active.
};

}  // namespace warplife
