// Keys in a panel whose text field has the keyboard, where the table of actions does not see them.
#pragma once

#include <imgui.h>

namespace warplife::panels {

// Whether Esc has just ended the typing in the last item.
inline bool left_by_escape() {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
  return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape);
#endif
}

}  // namespace warplife::panels
