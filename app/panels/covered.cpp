#include "app/panels/covered.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "app/ui/theme.hpp"

namespace warplife::panels {

std::vector<Rect> covered_parts(const Session& session) {
  constexpr ImGuiWindowFlags passing =
      ImGuiWindowFlags_ChildWindow | ImGuiWindowFlags_Popup | ImGuiWindowFlags_Tooltip;
  std::vector<Rect> parts;
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    const std::string_view name = window->Name;
    if (!window->Active || window->Hidden || window->IsFallbackWindow ||
        (window->Flags & passing) != 0 || name == "inset" || name == "pointed") {
      continue;
    }
    // The readout grows when the pointer comes.
    const float width = std::max(window->Size.x, name == "readout" ? ui::px(250) : 0);
    const Rect part =
        intersection(session.layout.board, {std::lround(window->Pos.x), std::lround(window->Pos.y),
                                            std::lround(width), std::lround(window->Size.y)});
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

}  // namespace warplife::panels
