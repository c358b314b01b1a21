#pragma once

#include <string>

namespace warplife {

// GLFW's key and modifiers as menus show them: "Ctrl+Shift+Z". Empty if no action could have it.
std::string chord(int key, int scancode, int modifiers);

}  // namespace warplife
