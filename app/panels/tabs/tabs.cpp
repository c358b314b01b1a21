// The side panel's tabs. The chosen one is beneath them, or in a short window in a drawer over the
// board's corner.
#include <algorithm>
#include <array>

#include "app/panels/parts.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

struct Tab {
  std::string_view name;
  void (*draw)(Session&);
};

// A new tab is one row, and the strip has room for seven. One that is taller than
// side_height::least_tab scrolls in a small window.
constexpr std::array<Tab, 5> tabs = {{{"Board", board_tab},
                                      {"Soup", soup_tab},
                                      {"Rule", rule_tab},
                                      {"View", view_tab},
                                      {"About", about_tab}}};

void contents(Session& session, float height) {
  const Tab& tab = *std::ranges::find(tabs, session.side.tab, &Tab::name);
  if (ImGui::BeginChild(std::string(tab.name).c_str(), {0, height})) tab.draw(session);
  ImGui::EndChild();
}

void drawer(Session& session, float width) {
  const ImVec2 padding = px(14, 12);
  const float height = px(side_height::least_tab);
  ImGui::SetNextWindowPos(point_in(session.layout.board, 1, 1) - px(12, 12), ImGuiCond_Always,
                          {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(14, 8));
  ImGui::SetNextWindowSize(ImVec2(width, height + ImGui::GetFrameHeight()) + padding * 2);
  ImGui::Begin((session.side.tab + "###drawer").c_str(), &session.side.drawer_open,
               ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  contents(session, height);
  ImGui::End();
}

}  // namespace

void side_tabs(Session& session, const SidePlan& plan) {
  SidePanel& side = session.side;
  const bool docked = plan.tab > 0;
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float foot = corner.y + px(side_height::tab_strip);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({corner.x, foot - px(1)}, {corner.x + width, foot}, colour::line);

  const float each = width / tabs.size();
  for (size_t index = 0; index < tabs.size(); ++index) {
    const std::string name(tabs[index].name);
    const bool shown = side.tab == name && (docked || side.drawer_open);
    const ImVec2 low = corner + ImVec2(each * index, px(6));
    ImGui::SetCursorScreenPos(low);
    if (ImGui::InvisibleButton(name.c_str(), {each, foot - low.y})) {
      side.tab = name;
      side.drawer_open = !shown;
    }
    draw_text({low.x + each / 2, (low.y + foot) / 2 - px(1)}, name,
              shown || ImGui::IsItemHovered() ? colour::text : colour::muted,
              shown ? Font::bold : Font::text, {0.5F, 0.5F});
    if (shown) draw.AddRectFilled({low.x, foot - px(2)}, {low.x + each, foot}, colour::accent);
  }

  if (docked) {
    side.drawer_open = false;
    ImGui::SetCursorScreenPos({corner.x, foot + px(10)});
    contents(session, px(plan.tab) - px(10));
  } else if (side.drawer_open) {
    drawer(session, width);
  }
}

}  // namespace warplife::panels
