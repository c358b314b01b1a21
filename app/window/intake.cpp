#include "app/window/intake.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <string>
#include <utility>

namespace warplife {
namespace {

bool is_press(const Event& event) {
  if (const auto* click = std::get_if<event::Click>(&event)) return click->pressed;
  if (const auto* key = std::get_if<event::Key>(&event)) return key->action != GLFW_RELEASE;
  return std::holds_alternative<event::Character>(event);
}

bool is_character(const Event& event) { return std::holds_alternative<event::Character>(event); }

bool involves_control(const event::Key& key) {
  return key.key == GLFW_KEY_LEFT_CONTROL || key.key == GLFW_KEY_RIGHT_CONTROL ||
         (key.modifiers & GLFW_MOD_CONTROL) != 0;
}

// A held key goes at the simulation's pace, so that it stops when it is let go.
bool is_instant(const Event& event, const Intake& intake) {
  if (intake.typing || !intake.instant) return false;
  if (const auto* key = std::get_if<event::Key>(&event)) {
    return !key->repeated && intake.instant(key->chord);
  }
  const auto* character = std::get_if<event::Character>(&event);
  return character != nullptr && character->code_point < 0x80 &&
         intake.instant(std::string(1, static_cast<char>(character->code_point)));
}

// Whether what follows may depend on what it does.
bool has_effect(const Event& event, bool typing) {
  if (std::holds_alternative<event::Click>(event)) return true;
  if (std::holds_alternative<event::Character>(event)) return !typing;
  const auto* key = std::get_if<event::Key>(&event);
  if (key == nullptr) return false;
  if (!typing) return !key->chord.empty();
  return !is_modifier(*key) &&
         (key->key >= GLFW_KEY_ESCAPE || (key->modifiers & GLFW_MOD_CONTROL) != 0);
}

}  // namespace

bool is_modifier(const event::Key& key) {
  return key.key >= GLFW_KEY_LEFT_SHIFT && key.key <= GLFW_KEY_RIGHT_SUPER;
}

std::vector<Event> take_frame_events(std::deque<Event>& queue, Intake intake) {
  std::vector<Event> taken;
  while (!queue.empty()) {
    const bool instant = is_instant(queue.front(), intake);
    if (is_press(queue.front()) && !intake.ready && !instant) break;
    // A slider that is let go ignores the pointer, so the end of a drag gets a frame of its own.
    if (intake.dragging && !taken.empty() && std::holds_alternative<event::Click>(queue.front())) {
      break;
    }
    // So does Esc in a field, which would discard the characters that came with it.
    const auto* next_key = std::get_if<event::Key>(&queue.front());
    if (intake.typing && !taken.empty() && next_key != nullptr && next_key->chord == "Esc") break;
    // And so does Ctrl, as a field ignores characters while that is down.
    if (intake.typing && next_key != nullptr && involves_control(*next_key) &&
        std::ranges::any_of(taken, is_character)) {
      break;
    }
    const Event& event = taken.emplace_back(std::move(queue.front()));
    queue.pop_front();
    if (!has_effect(event, intake.typing)) continue;

    // The letter of a shortcut must not be typed into the field that the shortcut opens.
    const auto* key = std::get_if<event::Key>(&event);
    if (key != nullptr && !key->chord.empty() && !queue.empty() &&
        std::holds_alternative<event::Character>(queue.front())) {
      queue.pop_front();
    }
    if (!instant) break;
    intake.ready = false;
  }
  return taken;
}

}  // namespace warplife
