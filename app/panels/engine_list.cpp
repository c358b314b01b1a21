// The engines, each with its time and its speed-up as a number on a logarithmic bar.
#include <algorithm>
#include <cmath>

#include "app/panels/lab/common.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/fonts.hpp"
#include "core/base/digits.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Where the columns begin, from the list's left, at 96 dpi.
constexpr float time_column = 142;
constexpr float speed_up_column = 246;

struct Scales {
  LogScale time;
  LogScale speed_up;
  std::optional<double> baseline_ms;
};

std::optional<double> milliseconds(const EngineStatus& engine) {
  if (!engine.timing || engine.obstacle || engine.timing->ms_per_generation <= 0) return {};
  return engine.timing->ms_per_generation;
}

Scales scales_for(const std::vector<EngineStatus>& engines) {
  Scales scales;
  double least = HUGE_VAL;
  double most = 0;
  double least_dense = HUGE_VAL;
  for (const EngineStatus& engine : engines) {
    const std::optional<double> ms = milliseconds(engine);
    if (!ms) continue;
    least = std::min(least, *ms);
    most = std::max(most, *ms);
    if (engine.info->dense()) least_dense = std::min(least_dense, *ms);
    if (engine.info->name == measure::default_baseline) scales.baseline_ms = ms;
  }
  if (most == 0) return scales;
  least = scale_start(least, least_dense);
  // Whole decades, so that the bars stand still while the figures waver.
  scales.time = decades_around(least / 2, most);
  const double baseline = scales.baseline_ms.value_or(most);
  scales.speed_up = decades_around(baseline / most / 2, baseline / least);
  return scales;
}

ImU32 ink_of(const EngineStatus& engine) {
  return engine.info->processor.is_gpu ? colour::gpu : colour::cpu;
}

std::string details(const EngineStatus& engine) {
  std::string words = engine.info->idea;
  if (engine.obstacle) return words + "\n\nNot available: " + *engine.obstacle;
  if (engine.wrong) return words + "\n\nWrong: " + *engine.wrong;
  if (const auto& found = engine.measurement; found && found->obstacle) {
    words += "\n\nNot timed: " + *found->obstacle;
  } else if (engine.timing && !found->dense()) {
    words += "\n\n" + measure::describe_method(*found);
  }
  if (engine.timing && engine.timing->cropped) words += "\n\n~ Scaled up from a part of the board.";
  if (engine.timing && engine.timing->stale) {
    words += "\n\nDimmed: measured before the last change.";
  }
  return words;
}

void figure_on_bar(Area box, const std::string& figure, float share, const EngineStatus& engine) {
  const bool stale = engine.timing->stale;
  draw_bar(box, share, faded(ink_of(engine), stale ? 0.05F : 0.14F));
  draw_bar({box.at(0, 0) - px(0, 2), box.high}, share, faded(ink_of(engine), stale ? 0.3F : 1));
  draw_text(box.at(1, 0.5F) - px(5, 1), (engine.timing->cropped ? "~" : "") + figure,
            stale ? colour::faint : colour::text, Font::code, {1, 0.5F});
}

std::string_view instead_of_a_time(const EngineStatus& engine) {
  if (engine.wrong) return "wrong cells";
  if (!engine.measurement) return "measuring…";
  return engine.measurement->obstacle ? "could not be timed" : "timed as it runs";
}

void figures(Area row, const EngineStatus& engine, const Scales& scales) {
  const Area time{row.low + px(time_column, 2),
                  {row.low.x + px(speed_up_column - 4), row.high.y - px(2)}};
  const Area speed_up{row.low + px(speed_up_column, 2), row.high - px(2, 2)};
  const std::optional<double> ms = milliseconds(engine);
  if (!ms) {
    draw_text(time.at(0, 0.5F), instead_of_a_time(engine),
              engine.wrong ? colour::error : colour::muted, Font::small, {0, 0.5F});
    return;
  }
  if (const measure::Measurement& found = *engine.measurement; !found.dense()) {
    const std::string distance =
        found.method == measure::Method::own_steps
            ? "as it ran"
            : "over " + short_number(found.timing->generations_per_batch, 4);
    draw_text(time.at(0, 0.5F) - px(3, 0), distance, colour::muted, Font::small, {1, 0.5F});
  }
  figure_on_bar(time, measure::format_figure(*ms), scales.time.position(*ms), engine);
  if (!scales.baseline_ms) return;
  const double times = *scales.baseline_ms / *ms;
  figure_on_bar(speed_up, speed_up_text(times), scales.speed_up.position(times), engine);
}

// One reason, beside all the neighbouring rows that it holds for.
void shared_obstacle(Area rows, const std::string& reason) {
  const Area box{rows.low + px(time_column, 2), rows.high - px(2, 2)};
  const float width = box.size().x - px(16);
  const UseFont use(Font::small);
  const std::string shown = drawable(reason);
  const float height = ImGui::CalcTextSize(shown.c_str(), nullptr, false, width).y;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(box.low, box.high, rgb(0xFFFFFF, 0.025F), px(4));
  if (height > box.size().y) {
    draw_text(box.at(0, 0.5F) + px(8, 0), shortened(reason, width, Font::small), colour::muted,
              Font::small, {0, 0.5F});
    return;
  }
  draw.AddText(ImGui::GetFont(), ImGui::GetFontSize(),
               {box.low.x + px(8), std::round(box.at(0, 0.5F).y - height / 2)}, colour::muted,
               shown.c_str(), nullptr, width);
}

Area engine_row(Session& session, const EngineStatus& engine, bool current, float height) {
  ImGui::PushID(engine.info->name.c_str());
  const bool clicked = ImGui::InvisibleButton("row", {ImGui::GetContentRegionAvail().x, height});
  ImGui::PopID();
  const Area row = last_item();
  const bool usable = current || !engine.obstacle;
  if (clicked && !current) session.post(command::SelectEngine{engine.info->name});
  tooltip(details(engine),
          engine.info->name + (engine.info->processor.is_gpu ? "  ·  GPU" : "  ·  CPU"));

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (current || (usable && ImGui::IsItemHovered())) {
    draw.AddRectFilled(row.low, row.high, current ? colour::hovered : colour::raised, px(4));
  }
  const ImVec2 start = row.at(0, 0.5F);
  if (current) {
    draw.AddCircleFilled(start + px(9, 0), px(4), ink_of(engine));
  } else {
    draw.AddCircle(start + px(9, 0), px(3.5F), usable ? ink_of(engine) : colour::hovered, 0, px(1));
  }
  const Font font = current ? Font::bold : Font::text;
  draw_text(start + px(19, 0), shortened(engine.info->name, px(time_column - 19), font),
            usable ? colour::text : colour::faint, font, {0, 0.5F});
  return row;
}

void race_button(Session& session) {
  const UseFont use(Font::small);
  const DisabledIf busy(session.status->busy.has_value());
  ImGui::SameLine();
  if (ImGui::SmallButton("Race")) {
    find_panel(session, "Race").open = true;
    session.post(command::Race{});
  }
  tooltip("Checks and times every engine on this board. The Lab menu has more.");
}

std::string plot_title(const EngineStatus& engine) {
  if (!engine.timing || engine.measurement->method != measure::Method::own_steps) {
    return engine.info->name + " over time";
  }
  return engine.info->name + ", average step " +
         short_number(engine.measurement->timing->generations_per_batch, 6);
}

void recent_times(const Status& status) {
  const Area area =
      chart_area(px(std::clamp(ImGui::GetWindowHeight() / px(1) - 660, 38.0F, 64.0F)));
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

}  // namespace

void engine_list(Session& session) {
  const Status& status = *session.status;
  heading("Engine");
  const ImVec2 corner = ImGui::GetItemRectMin() + px(0, 2);
  race_button(session);
  draw_text(corner + px(speed_up_column - 9, 0), "ms/generation", colour::muted, Font::small,
            {1, 0});
  draw_text(corner + ImVec2(ImGui::GetContentRegionAvail().x - px(7), 0), "speed-up", colour::muted,
            Font::small, {1, 0});

  const Scales scales = scales_for(status.engines);
  const float height = px(ImGui::GetWindowHeight() < px(780) ? 22 : 26);
  const auto obstacle = [&](size_t index) -> std::optional<std::string> {
    if (index >= status.engines.size() || index == status.current_engine) return std::nullopt;
    return status.engines[index].obstacle;
  };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImVec2 group_corner;
  for (size_t index = 0; index < status.engines.size(); ++index) {
    const Area row =
        engine_row(session, status.engines[index], index == status.current_engine, height);
    if (index == 0 || obstacle(index) != obstacle(index - 1)) group_corner = row.low;
    if (!obstacle(index)) {
      figures(row, status.engines[index], scales);
    } else if (obstacle(index) != obstacle(index + 1)) {
      shared_obstacle({group_corner, row.high}, *obstacle(index));
    }
  }
  ImGui::Dummy(px(0, 6));
  ImGui::PopStyleVar();
  recent_times(status);
}

}  // namespace warplife::panels
