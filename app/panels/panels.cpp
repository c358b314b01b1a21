#include "app/panels/panels.hpp"

#include <algorithm>
#include <utility>

#include "app/panels/field_keys.hpp"
#include "app/panels/identify_panel.hpp"
#include "app/panels/info_panel.hpp"
#include "app/panels/kernels_panel.hpp"
#include "app/panels/lab/lab.hpp"
#include "app/panels/library_panel.hpp"
#include "app/panels/parts.hpp"
#include "app/panels/record_panel.hpp"
#include "app/panels/search/search_panel.hpp"
#include "app/session/identifying.hpp"
#include "app/session/pictures.hpp"
#include "app/session/shelf.hpp"
#include "app/session/work.hpp"

namespace warplife {

std::vector<Panel> make_panels(const Poke& wake) {
  return {
      {panels::info_title, "Tools", "Ctrl+I", {560, 380}, panels::info_panel()},
      {library_title, "Tools", "Ctrl+L", {348, 760}, panels::LibraryPanel()},
      {panels::search_title, "Tools", "Ctrl+F", {380, 760}, panels::search_panel(wake)},
      {record_panel_title, "", "", {348, 400}, panels::RecordPanel()},
      {identify_title, "", "", {348, 560}, panels::identify_panel()},
      {"Race", "Lab", "K", {720, 540}, panels::race_panel(), command::Race{}},
      {"Sweep", "Lab", "Shift+K", {920, 580}, panels::sweep_panel()},
      {"Why", "Lab", "W", {1140, 660}, panels::why_panel()},
      {work_title, "Lab", "Shift+W", {332, 600}, panels::work_panel()},
      {panels::kernels_title, "Lab", "Ctrl+Shift+K", {720, 640}, panels::kernels_panel},
      {"Keys and mouse", "Help", "F1", {900, 704}, panels::help_sheet},
  };
}

namespace {

using ui::px;

// `taken` is the width of the narrow panels so far, which stand side by side where there is room.
void draw_panel(Session& session, Panel& panel, float& taken) {
  const ImVec2 room = panels::to_imgui(session.layout.board.size()) - px(24, 24);
  const ImVec2 size(std::max(std::min(px(panel.size.width), room.x), px(280)),
                    std::max(std::min(px(panel.size.height), room.y), px(200)));
  const Size board = session.layout.board.size();
  const ImGuiCond when =
      std::exchange(panel.placed_for, board) == board ? ImGuiCond_Appearing : ImGuiCond_Always;
  // A narrow one stands aside, so that the board stays in view.
  const float x = size.x < std::max(room.x * 0.6F, px(400)) ? 1 : 0.5F;
  ImVec2 place = panels::point_in(session.layout.board, x, 0.5F);
  if (x == 1) {
    place.x -= px(12) + (taken + size.x < room.x * 0.75F ? taken : 0);
    taken += size.x + px(8);
  }
  if (std::exchange(panel.raised, false)) ImGui::SetNextWindowFocus();
  ImGui::SetNextWindowPos(place, when, {x, 0.5F});
  ImGui::SetNextWindowSize(size, when);
  ImGui::SetNextWindowSizeConstraints(px(280, 200), {FLT_MAX, FLT_MAX});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(14, 8));
  const bool shown = ImGui::Begin(panel.title.c_str(), &panel.open, ImGuiWindowFlags_NoCollapse);
  ImGui::PopStyleVar();
  if (shown) panel.draw(session);
  ImGui::End();
}

}  // namespace

void draw_panels(Session& session, double seconds) {
  panels::menu_bar(session);
  panels::board_overlay(session);
  panels::toolbar(session);
  panels::transport(session);
  if (session.settings.sidebar) {
    panels::sidebar(session);
  } else {
    session.side.drawer_open = false;
  }
  float taken = 0;
  for (Panel& panel : session.panels) {
    if (panel.open) draw_panel(session, panel, taken);
  }
  panels::pass_on_shortcuts(session);
  panels::messages(session, seconds);
  panels::prompt(session);
}

}  // namespace warplife
