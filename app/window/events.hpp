// What the user did, in the order it happened.
#pragma once

#include <string>
#include <variant>

#include "render/camera.hpp"

namespace warplife {

enum class Button { left, right, middle };

namespace event {

struct Move {
  render::Pixel pixel;
};
struct Crossing {
  bool entered = false;
};
struct Click {
  Button button = Button::left;
  bool pressed = false;
  bool shift = false;
};
struct Scroll {
  glm::dvec2 steps;
};
struct Key {
  int key = 0;  // These four are GLFW's.
  int scancode = 0;
  int action = 0;
  int modifiers = 0;
  std::string chord;  // As menus show it: "Ctrl+Shift+Z". Empty for a release, or a sign.
  bool repeated = false;
};
// Signs such as + and [ are known only from these, as their keys differ between layouts.
struct Character {
  unsigned code_point = 0;
};
struct Drop {
  std::string path;
};
struct Close {};
struct Redraw {};

}  // namespace event

using Event = std::variant<event::Move, event::Crossing, event::Click, event::Scroll, event::Key,
                           event::Character, event::Drop, event::Close, event::Redraw>;

}  // namespace warplife
