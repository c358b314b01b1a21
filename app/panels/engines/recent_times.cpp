// The chart beneath the engine list.
#include <algorithm>

#include "app/panels/engines/engines.hpp"
#include "core/base/digits.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

std::string plot_title(const EngineStatus& engine) {
  if (!engine.timing || engine.measurement->method != measure::Method::own_steps) {
    return engine.info->name + " over time";
  }
  return engine.info->name + ", average step " +
         short_number(engine.measurement->timing->generations_per_batch, 6);
}

}  // namespace

void recent_times(const Status& status, float height) {
  const Area area = chart_area(height);
  const std::vector<double>& times = status.recent_ms;
  const EngineStatus& engine = status.engine();
  tooltip(engine.info->dense()
              ? "Short full-speed batches on a copy of the board, whatever the playback speed."
              : "What a generation has cost as the board ran. A higher speed takes longer steps, "
                "which makes each generation cheaper.",
          "The current engine's recent times");
  if (times.size() < 2) {
    draw_text(area.at(0.5F, 0.5F), plot_title(engine), colour::faint, Font::small, {0.5F, 0.5F});
    return;
  }
  // As steps double, the times fall through dozens of decades.
  const auto [least, most] = std::ranges::minmax(times);
  const bool logarithmic = most > 1000 * least;
  std::vector<ImVec2> points;
  points.reserve(times.size());
  for (const double ms : times) {
    const double share = logarithmic ? LogScale{least, most}.position(ms) : ms / most;
    points.emplace_back(points.size() / (times.size() - 1.0F), 0.55 * share);
  }
  draw_area_line({area.low + px(2, 0), area.high - px(2, 0)}, points, ink_of(engine));
  draw_text(area.low + px(7, 2), plot_title(engine), colour::faint, Font::small);
  draw_text(area.at(1, 1) + px(-7, 2),
            logarithmic ? "log scale" : "peak " + measure::format_figure(most) + " ms",
            colour::faint, Font::small, {1, 0});
}

}  // namespace warplife::panels
