#include "app/panels/lab/shift_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/panels/lab/times.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {

using namespace ui;
using measure::format_figure;

// Bars rise from, or hang below, the line where the two cost the same.
void shift_chart(const std::vector<measure::ShiftCost>& costs) {
  if (costs.empty()) return;
  ImGui::Dummy(px(0, 6));
  heading("Circular against zero-padded shift");
  const Area area = chart_area(px(96));
  const Area plot{area.low + px(40, 10), area.high - px(8, 24)};
  const auto [least, most] = std::ranges::minmax(costs, {}, &measure::ShiftCost::ratio);
  const LogScale scale{std::min(least.ratio(), 0.9), std::max(most.ratio(), 1.1)};
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const double ratio : {scale.low, scale.high}) {
    draw_text(plot.at(0, scale.position(ratio)) - px(4, 0), fmt::format("{:.2f}×", ratio),
              colour::faint, Font::small, {1, 0.5F});
  }
  const float level = scale.position(1);
  for (size_t index = 0; index < costs.size(); ++index) {
    const measure::ShiftCost& cost = costs[index];
    const float left = (index + 0.15F) / costs.size();
    const float right = (index + 0.85F) / costs.size();
    const float end = scale.position(cost.ratio());
    draw.AddRectFilled(plot.at(left, std::max(level, end)), plot.at(right, std::min(level, end)),
                       colour::muted);
    if (!ImGui::IsMouseHoveringRect(plot.at(left, 1), plot.at(right, 0))) continue;
    tooltip(
        fmt::format("{} ms on a torus\n{} ms on dead edges", format_figure(in_ms(cost.circular)),
                    format_figure(in_ms(cost.zero_padded))),
        fmt::format("{:.2f}× at {}", cost.ratio(), square(cost.size.width)));
  }
  draw.AddLine(plot.at(0, level), plot.at(1, level), colour::muted);
  draw_text(plot.at(0, 0) + px(0, 5), square(costs.front().size.width), colour::faint, Font::small);
  draw_text(plot.at(1, 0) + px(0, 5), square(costs.back().size.width), colour::faint, Font::small,
            {1, 0});
  paragraph(
      fmt::format("{}'s time on a torus over its time on dead edges: {:.2f}× at the largest size.",
                  costs.back().engine, costs.back().ratio()),
      colour::muted, Font::small);
}

}  // namespace warplife::panels
