#include "app/window/keys.hpp"

#include <GLFW/glfw3.h>

#include <cctype>
#include <map>
#include <string_view>

namespace warplife {
namespace {

bool is_letter_key(int key) { return key >= GLFW_KEY_A && key <= GLFW_KEY_Z; }

std::string key_name(int key, int scancode) {
  static const std::map<int, const char*> names = {
      {GLFW_KEY_ENTER, "Enter"}, {GLFW_KEY_KP_ENTER, "Enter"}, {GLFW_KEY_SPACE, "Space"},
      {GLFW_KEY_TAB, "Tab"},     {GLFW_KEY_ESCAPE, "Esc"},     {GLFW_KEY_DELETE, "Del"},
      {GLFW_KEY_LEFT, "Left"},   {GLFW_KEY_RIGHT, "Right"},    {GLFW_KEY_BACKSPACE, "Backspace"},
      {GLFW_KEY_UP, "Up"},       {GLFW_KEY_DOWN, "Down"},      {GLFW_KEY_HOME, "Home"}};
  if (names.contains(key)) return names.at(key);
  if (key == GLFW_KEY_END) return "End";
  if (key == GLFW_KEY_PAGE_UP) return "PgUp";
  if (key == GLFW_KEY_PAGE_DOWN) return "PgDn";
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);

  const int letter = key_as_printed(key, scancode);
  return is_letter_key(letter) ? std::string(1, static_cast<char>(letter)) : "";
}

}  // namespace

int key_as_printed(int key, int scancode) {
  const char* printed = glfwGetKeyName(key, scancode);
  const int first = printed != nullptr ? static_cast<unsigned char>(printed[0]) : 0xFF;
  if (first >= 0x80) return key;
  if (is_letter_key(std::toupper(first))) return std::toupper(first);
  return is_letter_key(key) ? GLFW_KEY_UNKNOWN : key;
}

char us_sign(int key, int modifiers) {
  // GLFW numbers these keys by their signs' ASCII codes.
  constexpr std::string_view plain = "`-=[]\\;',./";
  constexpr std::string_view shifted = "~_+{}|:\"<>?";
  for (size_t place = 0; place < plain.size(); ++place) {
    if (key == plain[place]) return ((modifiers & GLFW_MOD_SHIFT) != 0 ? shifted : plain)[place];
  }
  return 0;
}

std::string chord(int key, int scancode, int modifiers) {
  // A plain digit comes as a character, as some layouts need Shift for it.
  const bool digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 && (modifiers & GLFW_MOD_CONTROL) != 0;
  std::string name = digit ? std::string(1, static_cast<char>(key)) : key_name(key, scancode);
  if (name.empty() || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return "";
  if ((modifiers & GLFW_MOD_SHIFT) != 0) name = "Shift+" + name;
  return (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" + name : name;
}

}  // namespace warplife
