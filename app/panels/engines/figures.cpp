// An engine's time and speed-up, each a number on a logarithmic bar.
#include "core/simulation/figures.hpp"

#include <algorithm>
#include <cmath>

#include "app/panels/engines/engines.hpp"
#include "app/panels/lab/times.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

std::optional<double> milliseconds(const EngineStatus& engine) {
  if (!engine.timing || engine.obstacle || engine.timing->ms_per_generation <= 0) return {};
  return engine.timing->ms_per_generation;
}

void figure_on_bar(Area box, const std::string& figure, float share, const EngineStatus& engine) {
  const bool stale = engine.timing->stale;
  draw_bar(box, share, faded(ink_of(engine), stale ? 0.05F : 0.14F));
  draw_bar({box.at(0, 0) - px(0, 2), box.high}, share, faded(ink_of(engine), stale ? 0.3F : 1));
  draw_text(box.at(1, 0.5F) - px(5, 1), (engine.timing->cropped ? "~" : "") + figure,
            stale ? colour::faint : colour::text, Font::code, {1, 0.5F});
}

std::string instead_of_a_time(const EngineStatus& engine) {
  if (engine.wrong) return "wrong cells";
  if (!engine.measurement) return "measuring…";
  return engine.measurement->obstacle.value_or("timed as it runs");
}

}  // namespace

Scales scales_for(const std::vector<EngineStatus>& engines) {
  Scales scales;
  std::optional<double> baseline_ms;
  double least = HUGE_VAL;
  double most = 0;
  double least_dense = HUGE_VAL;
  for (const EngineStatus& engine : engines) {
    const std::optional<double> ms = milliseconds(engine);
    if (!ms) continue;
    least = std::min(least, *ms);
    most = std::max(most, *ms);
    if (engine.info->dense()) least_dense = std::min(least_dense, *ms);
    if (engine.measurement &&
        engine.info->name == measure::baseline_for(engine.measurement->spec.rule))
      baseline_ms = ms;
  }
  if (most == 0) return scales;
  least = scale_start(least, least_dense);
  // Whole decades, so that the bars stand still while the figures waver.
  scales.time = decades_around(least / 2, most);
  const double baseline = baseline_ms.value_or(most);
  scales.speed_up = decades_around(baseline / most / 2, baseline / least);
  return scales;
}

void engine_figures(Area line, const EngineStatus& engine, const Status& status,
                    const Scales& scales) {
  const float inset = px(line.size().y < px(22) ? 1 : 2);
  const Area both{line.low + ImVec2(px(time_column), inset), line.high - ImVec2(px(2), inset)};
  const std::optional<double> ms = milliseconds(engine);
  if (!ms) {
    draw_text(both.at(0, 0.5F), shortened(instead_of_a_time(engine), both.size().x, Font::small),
              engine.wrong ? colour::error : colour::muted, Font::small, {0, 0.5F});
    return;
  }
  if (const std::optional<std::string> leap = leap_text(*engine.measurement)) {
    draw_bar(both, 1, faded(ink_of(engine), engine.timing->stale ? 0.05F : 0.14F));
    draw_text(both.at(0.5F, 0.5F), shortened(*leap, both.size().x, Font::small),
              engine.timing->stale ? colour::faint : colour::text, Font::small, {0.5F, 0.5F});
    return;
  }
  const float divide = line.low.x + px(speed_up_column);
  figure_on_bar({both.low, {divide - px(4), both.high.y}}, measure::format_figure(*ms),
                scales.time.position(*ms), engine);
  if (const std::optional<double> times = speed_up(engine, status.engines)) {
    figure_on_bar({{divide, both.low.y}, both.high}, speed_up_text(*times),
                  scales.speed_up.position(*times), engine);
  }
}

}  // namespace warplife::panels
