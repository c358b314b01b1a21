// The engines that cannot run this board: one line, which opens beside the panel.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/panels/engines/engines.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr const char* popup_id = "unavailable";

void folded_line(Area line, const std::vector<Unavailable>& groups, bool lit) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (lit) draw.AddRectFilled(line.low, line.high, colour::raised, px(4));
  const ImVec2 start = line.at(0, 0.5F);
  draw.AddLine(start + px(10, -4), start + px(6, 0), colour::muted, px(1));
  draw.AddLine(start + px(6, 0), start + px(10, 4), colour::muted, px(1));

  size_t count = 0;
  for (const Unavailable& group : groups) count += group.engines.size();
  const std::string who =
      count == 1 ? shortened(groups[0].engines[0], px(110), Font::small) : std::to_string(count);
  const std::string more = groups.size() > 1 ? fmt::format("  {} reasons", groups.size()) : "";
  const float room = line.size().x - px(name_column + 4) - text_size(more, Font::small).x;
  draw_text(start + px(name_column, 0),
            shortened(who + " unavailable: " + groups[0].reason, room, Font::small), colour::muted,
            Font::small, {0, 0.5F});
  draw_text(line.at(1, 0.5F) - px(4, 0), more, colour::faint, Font::small, {1, 0.5F});
}

void reasons(const Session& session, const std::vector<Unavailable>& groups) {
  text("Engines that cannot run this board", colour::muted, Font::small);
  for (const Unavailable& group : groups) {
    ImGui::Separator();
    paragraph(fmt::format("{}", fmt::join(group.engines, ", ")), colour::text, Font::bold);
    paragraph(as_sentence(session, group.reason) + ".", colour::muted);
  }
}

}  // namespace

void unavailable_engines(const Session& session, const std::vector<Unavailable>& groups) {
  if (!groups.empty()) {
    const ImVec2 size(ImGui::GetContentRegionAvail().x, px(side_height::unavailable));
    if (ImGui::InvisibleButton("folded", size)) {
      ImGui::OpenPopup(popup_id);
      for (const Unavailable& group : groups) {
        log_line(fmt::format("Unavailable: {}: {}", fmt::join(group.engines, ", "), group.reason));
      }
    }
    folded_line(last_item(), groups, ImGui::IsItemHovered() || ImGui::IsPopupOpen(popup_id));
    tooltip("Click to see each engine, and why it cannot run this board.");
  }
  if (!ImGui::IsPopupOpen(popup_id)) return;

  // It is as far down the board as its line is, so it stays within the board at any height.
  const Rect board = session.layout.board;
  const ImVec2 room = to_imgui(board.size()) - px(24, 24);
  const float down = std::clamp((last_item().low.y - board.y) / board.height, 0.0F, 1.0F);
  ImGui::SetNextWindowPos(point_in(board, 1, 0) + px(-12, 12) + ImVec2(0, down * room.y),
                          ImGuiCond_Always, {1, down});
  const float width = std::min(px(360), room.x);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 6));
  if (ImGui::BeginPopup(popup_id)) {
    reasons(session, groups);
    if (groups.empty()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

}  // namespace warplife::panels
