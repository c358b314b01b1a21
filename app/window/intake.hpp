// Which of the queued events one frame takes.
#pragma once

#include <deque>
#include <functional>
#include <string_view>
#include <vector>

#include "app/window/events.hpp"

namespace warplife {

struct Intake {
  bool ready = true;      // For any press: all that came before has had its effect.
  bool typing = false;    // A text field has the keys.
  bool dragging = false;  // A button is down.
  // Whether a key, spelt as in Action::keys, may act now even so. None may if this is empty.
  std::function<bool(std::string_view)> instant;
};

// ImGui 1.86 sees only the state that the events end in, so a frame ends at each press or release
// that it may see; that also puts a press where it really happened. Instant keys are not its
// business, so a frame takes any number, and they do not queue up however slow the frames are.
std::vector<Event> take_frame_events(std::deque<Event>& queue, Intake intake);

bool is_modifier(const event::Key& key);

}  // namespace warplife
