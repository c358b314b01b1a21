#include "app/panels/field_keys.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "app/session/actions.hpp"

namespace warplife::panels {
namespace {

// Before 1.87, ImGui goes by GLFW's numbers for the keys, and those of letters are their capitals.
#if IMGUI_VERSION_NUM < 18700
bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }
bool letter_pressed(char letter) { return ImGui::IsKeyPressed(letter, false); }
#else
bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }
bool letter_pressed(char letter) {
  return pressed(static_cast<ImGuiKey>(ImGuiKey_A + letter - 'A'));
}
#endif

}  // namespace

bool left_by_escape() { return ImGui::IsItemDeactivated() && pressed(ImGuiKey_Escape); }

ImGuiID field_id() { return ImGui::GetItemID(); }

void pass_on_page_keys(Session& session) {
  if (!ImGui::IsItemActive()) return;
  if (pressed(ImGuiKey_PageDown)) press_key(session, "PgDn", /*repeated=*/false);
  if (pressed(ImGuiKey_PageUp)) press_key(session, "PgUp", /*repeated=*/false);
}

// SetKeyboardFocusHere would leave a frame in which no field has the keys.
void keep_keyboard(ImGuiID field) {
  ImGuiInputTextState* state = ImGui::GetInputTextState(field);
  if (state == nullptr) return;
  ImGui::SetActiveID(field, ImGui::GetCurrentWindow());
  ImGui::GetCurrentContext()->WantTextInputNextFrame = 1;
  state->SelectAll();
}

void pass_on_shortcuts(Session& session) {
  const ImGuiID active = ImGui::GetActiveID();
  if (active == 0 || ImGui::GetInputTextState(active) == nullptr || !session.prompts.empty())
    return;
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyCtrl || io.KeyAlt) return;
  for (const char letter : std::string_view("BDEFGHIJKLMNOPQRSTUW")) {
    if (!letter_pressed(letter)) continue;
    press_key(session, std::string(io.KeyShift ? "Ctrl+Shift+" : "Ctrl+") + letter,
              /*repeated=*/false);
  }
}

}  // namespace warplife::panels
