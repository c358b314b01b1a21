// The side panel. What is watched is at the top and always in view: the rule, the board's figures
// and the engines. What is set or looked up is in the tabs beneath.
#include <algorithm>

#include "app/panels/parts.hpp"

namespace warplife::panels {

void sidebar(Session& session) {
  using ui::px;
  const Status& status = *session.status;
  const Listing listing = listing_of(status.engines);
  int& most_engines = session.side.most_engines;
  most_engines = std::max(most_engines, static_cast<int>(listing.rows.size()));
  const auto skipping = std::ranges::count_if(
      status.engines, [](const EngineStatus& engine) { return !engine.info->dense(); });
  const auto height = static_cast<float>(session.layout.sidebar.height);
  const SidePlan plan = plan_side(height * 1000 / px(1000), most_engines,
                                  std::min(static_cast<int>(skipping), most_engines));
  const float footer_top = height - px(side_height::footer);
  const float tabs_top = footer_top - px(plan.tab) - px(side_height::tab_strip);

  begin_region("sidebar", session.layout.sidebar, px(14, 0),
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::SetCursorPosY(px(side_height::margin));
  rule_line(session);
  summary(session, plan);
  engine_list(session, listing, plan, tabs_top);
  ImGui::SetCursorPosY(footer_top);
  side_notes(session);
  ImGui::PopStyleVar();
  ImGui::SetCursorPosY(tabs_top);
  side_tabs(session, plan);
  ImGui::End();
}

}  // namespace warplife::panels
