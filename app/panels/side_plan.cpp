#include "app/panels/side_plan.hpp"

#include <algorithm>
#include <cmath>

namespace warplife::panels {

SidePlan plan_side(float height, int engines, int skipping_engines) {
  using namespace side_height;
  // In a tall window, a longer list than this scrolls before it drives the tabs out.
  constexpr int most_before_tabs = 14;
  const auto rows = static_cast<float>(std::max(engines, 1));

  SidePlan plan;
  float spare = height - (margin + rule + figures + plan.graph + heading + auto_row +
                          skipping_heading + unavailable + tab_strip + footer);
  if (spare >= least_tab + plan.row * std::min<float>(rows, most_before_tabs)) plan.tab = least_tab;
  spare -= plan.tab + plan.row * rows;

  const auto take = [&](float length) {
    const bool fits = length <= spare;
    if (fits) spare -= length;
    return fits;
  };
  const auto grow = [&](float& length, float most, float times) {
    while (length < most && take(times)) ++length;
  };
  grow(plan.row, 20, rows);
  plan.notes = take(note * static_cast<float>(1 + skipping_engines));
  const bool has_chart = take(least_chart);
  grow(plan.graph, 44, 1);
  grow(plan.row, 24, rows);
  grow(plan.graph, 64, 1);
  if (has_chart) take(20);
  if (plan.tab > 0) plan.tab += std::floor(std::max(spare, 0.0F));
  return plan;
}

}  // namespace warplife::panels
