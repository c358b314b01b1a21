// The F1 sheet: every key in the table of actions, and the mouse.
#include <algorithm>
#include <vector>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void sheet_line(std::string_view label, std::string_view key) {
  text(label, colour::muted, Font::small);
  aside(key, colour::text);
}

// "1 2 4", or "Shift+Arrows".
std::string family_keys(const Session& session, const Action& first) {
  constexpr std::string_view arrow = "Left";
  const std::string& key = first.keys[0];
  if (key.ends_with(arrow)) return key.substr(0, key.size() - arrow.size()) + "Arrows";
  std::string keys;
  for (const Action& action : session.actions) {
    if (action.family == first.family) keys += (keys.empty() ? "" : " ") + action.keys[0];
  }
  return keys;
}

void sheet_section(const Session& session, std::string_view menu) {
  const auto listed = [&](const Action& action) {
    return action.menu == menu && !action.keys.empty();
  };
  if (std::ranges::none_of(session.actions, listed)) return;
  text(menu, colour::accent, Font::bold);
  std::string_view family;
  for (const Action& action : session.actions) {
    if (!listed(action)) continue;
    if (action.family.empty()) {
      sheet_line(action.label, action.keys[0]);
    } else if (action.family != family) {
      sheet_line(action.family, family_keys(session, action));
    }
    family = action.family;
  }
  ImGui::Dummy(px(0, 6));
}

void mouse_section() {
  text("Mouse", colour::accent, Font::bold);
  sheet_line("Draw", "Left drag");
  sheet_line("Erase", "Right drag");
  sheet_line("Pan", "Middle drag");
  sheet_line("Zoom", "Wheel");
  sheet_line("Extend a selection", "Shift+click");
  sheet_line("Land a paste", "Click");
  sheet_line("Stamp a paste", "Shift+click");
  sheet_line("Open a file", "Drop it");
  ImGui::Dummy(px(0, 6));
}

}  // namespace

void help_sheet(Session& session) {
  // A column ends after each of these. In four narrow ones, labels would run into their keys.
  using Breaks = std::vector<std::string_view>;
  const Breaks breaks = ImGui::GetContentRegionAvail().x >= px(800) ? Breaks{"File", "Board", "Run"}
                                                                    : Breaks{"Board"};
  auto menus = menu_names;  // Board moves up, to where there is room.
  const auto board = std::ranges::find(menus, "Board");
  std::rotate(std::ranges::find(menus, "Tools"), board, board + 1);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(12, 0));
  if (ImGui::BeginTable("sheet", static_cast<int>(breaks.size()) + 1,
                        ImGuiTableFlags_BordersInnerV)) {
    ImGui::TableNextColumn();
    mouse_section();
    for (const std::string_view menu : menus) {
      sheet_section(session, menu);
      if (std::ranges::count(breaks, menu) > 0) ImGui::TableNextColumn();
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  text("warplife " WARPLIFE_VERSION, colour::faint, Font::small);
}

}  // namespace warplife::panels
