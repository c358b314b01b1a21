#pragma once

#include <string>

namespace warplife {

// GLFW's key and modifiers as menus show them: "Ctrl+Shift+Z". Empty if no action could have it.
std::string chord(int key, int scancode, int modifiers);

// GLFW's key for the letter that is printed on this one, or on a non-Latin layout, for the letter
// in its US place. A key that bears no letter stays itself, but in a US letter's place is unknown.
int key_as_printed(int key, int scancode);

// The sign that the key types on a US keyboard, or 0.
char us_sign(int key, int modifiers);

}  // namespace warplife
