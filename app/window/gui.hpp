// Dear ImGui's context, fed from the window's events and measured in framebuffer pixels.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/window/events.hpp"

struct GLFWwindow;

namespace warplife {

class Gui {
 public:
  Gui(GLFWwindow* window, float scale);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  float scale() const { return scale_; }

  // Takes the events of one frame from the queue. ImGui 1.86 sees only the state that they end in,
  // so a frame ends at each press or release; that also puts a press where it really happened.
  // Presses stay queued unless `ready`.
  std::vector<Event> take_events(std::deque<Event>& queue, bool ready);

  // A text field's paste is a request, and the text follows when the clipboard has answered.
  bool take_paste_request();
  void paste(const std::string& text);  // Throws Error if it is far too long for a field.

  void begin_frame(Size framebuffer);
  void draw();

 private:
  bool feed(const Event& event);  // Returns whether it ends the frame.
  bool feed_key(const event::Key& key);
  void intercept_pastes();

  GLFWwindow* window_;
  float scale_;
  std::optional<render::Pixel> pointer_;
  unsigned buttons_ = 0;
  bool paste_requested_ = false;
  unsigned pasting_field_ = 0;  // ImGui's ID.
  std::string pasted_;          // To type on the next frame.
  bool control_hidden_ = false;
};

}  // namespace warplife
