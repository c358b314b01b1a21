#include "app/panels/flaw_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/widgets.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr ImU32 right_ink = faded(colour::faint, 0.6F);
constexpr ImU32 missing_ink = colour::warning;
constexpr ImU32 extra_ink = colour::error;
constexpr ImU32 seam_ink = faded(colour::accent, 0.45F);

void legend_entry(const char* words, ImU32 ink) {
  const float line = text_size(words, Font::small).y;
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(0, std::floor((line - px(8)) / 2));
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + px(8, 8), ink);
  ImGui::Dummy({px(8), line});
  ImGui::SameLine(0, px(5));
  text(words, colour::muted, Font::small);
}

// Where tiles meet among `count` cells from `first`. Lines that close would hide the cells.
std::vector<int64_t> seams(int64_t first, int64_t count, int64_t tile) {
  std::vector<int64_t> places;
  for (int64_t at = round_up(first + 1, tile); tile >= 4 && at < first + count; at += tile) {
    places.push_back(at - first);
  }
  return places;
}

}  // namespace

void flaw_picture(const measure::Flaw& flaw, const LaunchShape& shape) {
  const Rect shown = flaw.shown;
  const float side = std::clamp(
      std::floor(std::min(ImGui::GetContentRegionAvail().x / shown.width, px(200) / shown.height)),
      1.0F, px(16));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto place = [&](int64_t x, int64_t y) { return corner + ImVec2(x, y) * side; };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, place(shown.width, shown.height), colour::well);
  for (int64_t y = 0; y < shown.height; ++y) {
    for (int64_t x = 0; x < shown.width; ++x) {
      const bool should_live = flaw.expected.get({x, y});
      const bool lives = flaw.actual.get({x, y});
      if (!should_live && !lives) continue;
      list.AddRectFilled(place(x, y), place(x + 1, y + 1),
                         lives == should_live ? right_ink
                         : lives              ? extra_ink
                                              : missing_ink);
    }
  }
  const std::vector<int64_t> columns = seams(shown.x, shown.width, shape.tile_width());
  const std::vector<int64_t> rows = seams(shown.y, shown.height, shape.tile_height());
  for (const int64_t x : columns) list.AddLine(place(x, 0), place(x, shown.height), seam_ink);
  for (const int64_t y : rows) list.AddLine(place(0, y), place(shown.width, y), seam_ink);
  ImGui::Dummy(place(shown.width, shown.height) - corner);

  const ImVec2 pointer = (ImGui::GetMousePos() - corner) * (1 / side);
  const Point cell{static_cast<int64_t>(pointer.x), static_cast<int64_t>(pointer.y)};
  if (ImGui::IsItemHovered() && whole(shown.size()).contains(cell)) {
    const auto state = [&](const Bitmap& cells) { return cells.get(cell) ? "alive" : "dead"; };
    show_tooltip(fmt::format("Column {}, row {} should be {}, and is {}.", shown.x + cell.x,
                             shown.y + cell.y, state(flaw.expected), state(flaw.actual)));
  }

  legend_entry("should be alive", missing_ink);
  ImGui::SameLine(0, px(14));
  legend_entry("should be dead", extra_ink);
  if (!columns.empty() || !rows.empty()) {
    ImGui::SameLine(0, px(14));
    legend_entry("where blocks meet", seam_ink);
  }
  if (shown.size() != flaw.board.size) {
    aside(fmt::format("columns {} to {}, rows {} to {}", shown.x, shown.right() - 1, shown.y,
                      shown.bottom() - 1));
  }
}

}  // namespace warplife::panels
