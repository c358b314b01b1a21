// The menu bar: the table of actions, menu by menu.
#include <algorithm>
#include <filesystem>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/session/documents.hpp"
#include "app/ui/fonts.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void recent_files_menu(Session& session) {
  if (!ImGui::BeginMenu("Open recent", !session.settings.recent_files.empty())) return;
  int index = 0;
  for (const std::string& path : session.settings.recent_files) {
    const std::string name = shortened(std::filesystem::path(path).filename().string(), px(320));
    if (named_choice(index++, name, false, px(320))) open_path(session, path);
    tooltip(path);
  }
  ImGui::EndMenu();
}

std::string menu_label(const Session& session, const Action& action) {
  const HistoryStatus& history = session.status->history;
  if (action.label == "Undo") return "Undo " + history.undo;
  if (action.label == "Redo") return "Redo " + history.redo;
  return action.label;
}

void menu_item(Session& session, const Action& action) {
  if (ImGui::MenuItem(drawable(menu_label(session, action)).c_str(),
                      action.keys.empty() ? nullptr : action.keys[0].c_str(),
                      action.checked && action.checked(session), is_enabled(session, action))) {
    perform(session, action);
  }
}

void family_menu(Session& session, const Action& first) {
  if (!ImGui::BeginMenu(first.family.c_str(), is_enabled(session, first))) return;
  for (const Action& action : session.actions) {
    if (action.family == first.family) menu_item(session, action);
  }
  ImGui::EndMenu();
}

void menu_items(Session& session, std::string_view menu) {
  const Action* previous = nullptr;
  for (const Action& action : session.actions) {
    if (action.menu != menu) continue;
    if (action.starts_group && previous != nullptr) ImGui::Separator();
    if (action.family.empty()) {
      menu_item(session, action);
    } else if (previous == nullptr || previous->family != action.family) {
      family_menu(session, action);
    }
    if (action.label == "Open…") recent_files_menu(session);
    previous = &action;
  }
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
    if (std::ranges::count(session.actions, menu, &Action::menu) == 0) continue;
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

}  // namespace warplife::panels
