#include "app/ui/charts.hpp"

#include <algorithm>
#include <cmath>

namespace warplife::ui {

float LogScale::position(double value) const {
  return std::log(std::clamp(value, low, high) / low) / std::log(high / low);
}

double LogScale::value(float position) const { return low * std::pow(high / low, position); }

LogScale decades_around(double least, double most) {
  const double first = std::floor(std::log10(least));
  return {std::pow(10, first), std::pow(10, std::max(std::ceil(std::log10(most)), first + 1))};
}

Area chart_area(float height) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
  const Area box = last_item();
  ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, colour::well, px(5));
  return box;
}

void draw_bar(Area box, float share, ImU32 ink) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(box.low, box.high, rgb(0xFFFFFF, 0.05F), px(2));
  if (share <= 0) return;
  draw.AddRectFilled(box.low, {std::max(box.at(share, 0).x, box.low.x + px(2)), box.high.y}, ink,
                     px(2));
}

void draw_area_line(Area box, std::span<const ImVec2> points, ImU32 ink) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  // Smoothed edges would show as seams between the slices.
  const ImDrawListFlags flags = draw.Flags;
  draw.Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (size_t index = 1; index < points.size(); ++index) {
    const ImVec2 from = points[index - 1];
    const ImVec2 to = points[index];
    draw.AddQuadFilled(box.at(from.x, from.y), box.at(to.x, to.y), box.at(to.x, 0),
                       box.at(from.x, 0), faded(ink, 0.13F));
  }
  draw.Flags = flags;
  for (const ImVec2 point : points) draw.PathLineTo(box.at(point.x, point.y));
  draw.PathStroke(ink, ImDrawFlags_None, px(3) / 2);
}

}  // namespace warplife::ui
