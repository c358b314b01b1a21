// Gives the events that no panel wants to the tools, the camera and the actions.
#pragma once

#include <optional>
#include <span>

#include "app/session/session.hpp"
#include "app/window/events.hpp"

namespace warplife {

// What ImGui claims for itself this frame.
struct Claims {
  bool pointer = false;
  bool keys = false;
};

class Input {
 public:
  void route(Session& session, std::span<const Event> events, Claims claims);

 private:
  void on_press(Session& session, const event::Click& click);
  void on_release(Session& session, Button button);

  bool inside_ = true;
  char us_sign_ = 0;            // Of the last key, whose character comes next.
  Button held_ = Button::left;  // By the editor's gesture, if there is one.
};

}  // namespace warplife
