// The View tab: palettes and the view's switches.
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/ui/charts.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// A row of the palette's own colours.
bool palette_button(const render::Palette& palette, bool chosen, float width) {
  const bool pressed = ImGui::InvisibleButton(std::string(palette.name).c_str(), {width, px(26)});
  const auto [low, high] = last_item();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, rgb(palette.dead), px(5));
  ImVec2 cell = (low + high) * 0.5F - px(16, 5);
  for (const render::Colour hue : {palette.trail, palette.alive, palette.active}) {
    draw.AddRectFilled(cell, cell + px(10, 10), rgb(hue), px(2));
    cell.x += px(11);
  }
  draw.AddRect(low, high, chosen ? colour::accent : colour::line, px(5), ImDrawFlags_None,
               px(chosen ? 2 : 1));
  tooltip(palette.name);
  return pressed;
}

}  // namespace

void view_tab(Session& session) {
  field_label("Palette");
  const size_t count = render::palettes.size();
  const float width = std::floor((ImGui::GetContentRegionAvail().x + px(4)) / count) - px(4);
  for (size_t index = 0; index < count; ++index) {
    if (index > 0) ImGui::SameLine(0, px(4));
    if (palette_button(render::palettes[index], index == session.settings.palette, width)) {
      session.settings.palette = index;
    }
  }
  if (!ImGui::BeginTable("switches", 2, ImGuiTableFlags_SizingStretchSame)) return;
  for (const char* label : {"Activity trails", "Grid lines", "Inset", "Follow pattern"}) {
    const Action& action = find_action(session, label);
    ImGui::TableNextColumn();
    bool on = action.checked(session);
    if (ImGui::Checkbox(label, &on)) perform(session, action);
    aside(action.keys[0]);
  }
  ImGui::EndTable();
}

}  // namespace warplife::panels
