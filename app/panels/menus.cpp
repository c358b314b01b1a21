// The menu bar and the F1 sheet: two views of the table of actions.
#include <algorithm>
#include <array>
#include <filesystem>

#include "app/panels/parts.hpp"
#include "app/window/actions.hpp"
#include "app/window/documents.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void recent_files_menu(Session& session) {
  if (!ImGui::BeginMenu("Open recent", !session.settings.recent_files.empty())) return;
  for (const std::string& path : session.settings.recent_files) {
    // Drawn apart from the item, where ImGui would cut a name at "##".
    const std::string name = shortened(std::filesystem::path(path).filename().string(), px(320));
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::PushID(&path);
    if (ImGui::Selectable("##file", false, 0, {px(320), 0})) open_path(session, path);
    ImGui::PopID();
    tooltip(path);
    draw_text(place, name, colour::text);
  }
  ImGui::EndMenu();
}

std::string menu_label(const Session& session, const Action& action) {
  const HistoryStatus& history = session.status->history;
  if (action.label == "Undo") return "Undo " + history.undo;
  if (action.label == "Redo") return "Redo " + history.redo;
  return action.label;
}

void menu_items(Session& session, std::string_view menu) {
  bool first = true;
  for (const Action& action : actions()) {
    if (action.menu != menu) continue;
    if (action.starts_group && !first) ImGui::Separator();
    first = false;
    if (ImGui::MenuItem(menu_label(session, action).c_str(),
                        action.keys.empty() ? nullptr : action.keys[0].c_str(),
                        action.checked && action.checked(session), is_enabled(session, action))) {
      perform(session, action);
    }
    if (action.label == "Open…") recent_files_menu(session);
  }
}

void sheet_line(std::string_view label, std::string_view key) {
  text(label, colour::muted, Font::small);
  aside(key, colour::text);
}

void sheet_section(std::string_view menu) {
  const auto listed = [&](const Action& action) {
    return action.menu == menu && !action.keys.empty();
  };
  if (std::ranges::none_of(actions(), listed)) return;
  text(menu, colour::accent, Font::bold);
  for (const Action& action : actions()) {
    if (listed(action)) sheet_line(action.label, action.keys[0]);
  }
  ImGui::Dummy(px(0, 6));
}

void mouse_section() {
  text("Mouse", colour::accent, Font::bold);
  sheet_line("Draw", "Left drag");
  sheet_line("Erase", "Right drag");
  sheet_line("Pan", "Middle drag");
  sheet_line("Zoom", "Wheel");
  sheet_line("Land a paste", "Click");
  sheet_line("Stamp a paste", "Shift+click");
  sheet_line("Open a file", "Drop it");
  ImGui::Dummy(px(0, 6));
}

}  // namespace

void menu_bar(Session& session) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar(2);
  if (!shown) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(12, 9));
  for (const std::string_view menu : menu_names) {
    if (std::ranges::count(actions(), menu, &Action::menu) == 0) continue;
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    menu_items(session, menu);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();

  const std::string name = shortened(document_name(session), px(300));
  const ImVec2 right(ImGui::GetWindowWidth() - px(14), ImGui::GetWindowHeight() / 2);
  if (right.x - ImGui::GetCursorPosX() > px(400)) {
    draw_text(right, name + (session.status->unsaved ? "  •  edited" : ""), colour::muted,
              Font::text, {1, 0.5F});
  }
  ImGui::EndMainMenuBar();
}

void help_sheet(Session& /*session*/) {
  // A column ends after each of these.
  constexpr std::array<std::string_view, 3> breaks = {"File", "Tools", "Board"};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(12, 0));
  if (ImGui::BeginTable("sheet", breaks.size() + 1, ImGuiTableFlags_BordersInnerV)) {
    ImGui::TableNextColumn();
    mouse_section();
    for (const std::string_view menu : menu_names) {
      sheet_section(menu);
      if (std::ranges::count(breaks, menu) > 0) ImGui::TableNextColumn();
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  text("warplife " WARPLIFE_VERSION, colour::faint, Font::small);
}

}  // namespace warplife::panels
