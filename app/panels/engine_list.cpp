// `auto`, the dense engines and the skipping ones. Each engine has its time and its speed-up as a
// number on a logarithmic bar.
#include <algorithm>
#include <cmath>
#include <span>

#include "app/panels/lab/common.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/fonts.hpp"
#include "core/base/digits.hpp"
#include "core/measure/wording.hpp"
#include "core/simulation/engine_list.hpp"
#include "core/simulation/figures.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Where the columns begin, from the list's left, at 96 dpi.
constexpr float time_column = 142;
constexpr float speed_up_column = 246;
constexpr float name_column = 19;

constexpr float note_height = 15;  // Of a line of small print within a row.

struct Scales {
  LogScale time;
  LogScale speed_up;
};

std::optional<double> milliseconds(const EngineStatus& engine) {
  if (!engine.timing || engine.obstacle || engine.timing->ms_per_generation <= 0) return {};
  return engine.timing->ms_per_generation;
}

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
    if (engine.info->name == measure::default_baseline) baseline_ms = ms;
  }
  if (most == 0) return scales;
  least = scale_start(least, least_dense);
  // Whole decades, so that the bars stand still while the figures waver.
  scales.time = decades_around(least / 2, most);
  const double baseline = baseline_ms.value_or(most);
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
    if (leap_text(*found)) {
      words += " The pattern repeats itself, so going further costs almost nothing more.";
    }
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
  return engine.measurement ? "timed as it runs" : "measuring…";
}

// Beneath a row's name and figures.
void note(Area row, std::string_view words, ImU32 ink) {
  draw_text({row.low.x + px(name_column), row.high.y + px(note_height / 2 - 2)},
            shortened(words, row.size().x - px(name_column + 2), Font::small), ink, Font::small,
            {0, 0.5F});
}

void figures(Area row, const EngineStatus& engine, const Scales& scales,
             std::optional<double> times) {
  const Area time{row.low + px(time_column, 2),
                  {row.low.x + px(speed_up_column - 4), row.high.y - px(2)}};
  const Area speed_up{row.low + px(speed_up_column, 2), row.high - px(2, 2)};
  const std::optional<double> ms = milliseconds(engine);
  if (!ms) {
    draw_text(time.at(0, 0.5F), instead_of_a_time(engine),
              engine.wrong ? colour::error : colour::muted, Font::small, {0, 0.5F});
    return;
  }
  if (!engine.info->dense()) {
    note(row, measure::method_in_brief(*engine.measurement),
         engine.timing->stale ? colour::faint : colour::muted);
  }
  if (const std::optional<std::string> leap = leap_text(*engine.measurement)) {
    const Area both{time.low, speed_up.high};
    draw_bar(both, 1, faded(ink_of(engine), engine.timing->stale ? 0.05F : 0.14F));
    draw_text(both.at(0.5F, 0.5F), shortened(*leap, both.size().x, Font::small),
              engine.timing->stale ? colour::faint : colour::text, Font::small, {0.5F, 0.5F});
    return;
  }
  figure_on_bar(time, measure::format_figure(*ms), scales.time.position(*ms), engine);
  if (!times) return;
  figure_on_bar(speed_up, speed_up_text(*times), scales.speed_up.position(*times), engine);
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

// How a row stands to the board.
enum class Mark { unusable, usable, in_use, chosen };

struct Row {
  Area line;  // Without the note.
  bool clicked = false;
};

Row choice_row(const std::string& name, Mark mark, ImU32 ink, float height, bool has_note) {
  const ImVec2 size(ImGui::GetContentRegionAvail().x, height + px(has_note ? note_height : 0));
  const bool clicked = ImGui::InvisibleButton("row", size);
  const Area row = last_item();
  const Area line{row.low, {row.high.x, row.low.y + height}};

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const bool current = mark >= Mark::in_use;
  if (current || (mark == Mark::usable && ImGui::IsItemHovered())) {
    draw.AddRectFilled(row.low, row.high, mark == Mark::chosen ? colour::hovered : colour::raised,
                       px(4));
  }
  const ImVec2 start = line.at(0, 0.5F);
  if (mark == Mark::in_use) {
    draw.AddTriangleFilled(start + px(6, -4), start + px(13, 0), start + px(6, 4), ink);
  } else if (mark == Mark::chosen) {
    draw.AddCircleFilled(start + px(9, 0), px(4), ink);
  } else {
    draw.AddCircle(start + px(9, 0), px(3.5F), mark == Mark::usable ? ink : colour::hovered, 0,
                   px(1));
  }
  const Font font = current ? Font::bold : Font::text;
  draw_text(start + px(name_column, 0), shortened(name, px(time_column - name_column), font),
            mark == Mark::unusable ? colour::faint : colour::text, font, {0, 0.5F});
  return {line, clicked};
}

std::string what_auto_does(const Status& status) {
  const std::string& engine = status.engine().info->name;
  if (!status.automatic) return "off: " + engine + " is pinned";
  const bool trying = status.on_trial && (status.running || status.busy);
  return "using " + engine + (trying ? ", trying " + *status.on_trial : "");
}

void auto_row(Session& session, float height) {
  const Status& status = *session.status;
  const bool moved = status.automatic && status.engine_move;
  const std::string move = moved ? measure::describe(*status.engine_move) : "";
  // Its note always has room, so that no row moves from under the pointer.
  const auto [line, clicked] = choice_row("auto", status.automatic ? Mark::chosen : Mark::usable,
                                          colour::text, height, true);
  if (clicked && !status.automatic) session.post(command::SelectEngine{});
  action_tooltip(session, "Automatic engine",
                 "When the engine cannot keep up with the speed asked for, auto tries the others "
                 "on a copy, and moves the board to a faster one. The cells are the same on any." +
                     (moved ? "\n\n" + move : ""));
  draw_text(line.at(0, 0.5F) + px(time_column, 0),
            shortened(what_auto_does(status), line.size().x - px(time_column + 2), Font::small),
            status.automatic ? colour::text : colour::muted, Font::small, {0, 0.5F});
  const char* const hint = status.automatic
                               ? "It stays while it keeps up. Click an engine to pin it."
                               : "Click to let the board move to a faster engine.";
  note(line, moved ? move : hint, status.automatic ? colour::muted : colour::faint);
}

Area engine_row(Session& session, size_t index, float height) {
  const Status& status = *session.status;
  const EngineStatus& engine = status.engines[index];
  const EngineInfo& info = *engine.info;
  Mark mark = engine.obstacle ? Mark::unusable : Mark::usable;
  if (index == status.current_engine) mark = status.automatic ? Mark::in_use : Mark::chosen;

  ImGui::PushID(static_cast<int>(index));
  const auto [line, clicked] = choice_row(info.name, mark, ink_of(engine), height, !info.dense());
  ImGui::PopID();
  if (clicked && mark != Mark::chosen) session.post(command::SelectEngine{info.name});
  tooltip(details(engine), info.name + (info.processor.is_gpu ? "  ·  GPU" : "  ·  CPU"));
  return line;
}

// Why it cannot run the board, or else why it could not be timed on it.
std::optional<std::string> excuse(const Status& status, size_t index) {
  const EngineStatus& engine = status.engines[index];
  if (engine.obstacle && index != status.current_engine) return engine.obstacle;
  return engine.measurement ? engine.measurement->obstacle : std::nullopt;
}

void engine_rows(Session& session, std::span<const size_t> rows, const Scales& scales,
                 float height) {
  const Status& status = *session.status;
  const auto shares_excuse = [&](size_t place, size_t other) {
    return other < rows.size() && excuse(status, rows[place]) == excuse(status, rows[other]);
  };
  ImVec2 corner;
  for (size_t place = 0; place < rows.size(); ++place) {
    const Area line = engine_row(session, rows[place], height);
    if (!shares_excuse(place, place - 1)) corner = line.low;
    const std::optional<std::string> reason = excuse(status, rows[place]);
    if (!reason) {
      const EngineStatus& engine = status.engines[rows[place]];
      figures(line, engine, scales, speed_up(engine, status.engines));
    } else if (!shares_excuse(place, place + 1)) {
      shared_obstacle({corner, last_item().high}, *reason);
    }
  }
}

void skipping_heading() {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(20)});
  const Area box = last_item();
  tooltip(
      "These leave out what is empty, settled or seen before, so their time depends on the cells. "
      "Each is timed from cold on a copy of this whole board; the one that runs it is warm.",
      skipping_title);
  const ImVec2 start = box.at(0, 0.4F);
  draw_text(start, skipping_title, colour::muted, Font::small, {0, 0.5F});
  ImGui::GetWindowDrawList()->AddLine(
      start + ImVec2(text_size(skipping_title, Font::small).x + px(8), 0), box.at(1, 0.4F),
      colour::line);
}

void race_button(Session& session) {
  const UseFont use(Font::small);
  const DisabledIf busy(session.status->busy.has_value());
  ImGui::SameLine();
  if (ImGui::SmallButton("Race")) open_panel(session, find_panel(session, "Race"));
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
      chart_area(px(std::clamp(ImGui::GetWindowHeight() / px(1) - 760, 38.0F, 64.0F)));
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
  const float height = px(std::clamp(ImGui::GetWindowHeight() / px(1) / 20 - 19, 20.0F, 26.0F));
  const std::vector<size_t> order = listed_order(status.engines);
  const auto skipping = std::ranges::partition_point(
      order, [&](size_t index) { return status.engines[index].info->dense(); });
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  auto_row(session, height);
  ImGui::Dummy(px(0, 3));
  engine_rows(session, {order.begin(), skipping}, scales, height);
  if (skipping != order.end()) skipping_heading();
  engine_rows(session, {skipping, order.end()}, scales, height);
  ImGui::Dummy(px(0, 6));
  ImGui::PopStyleVar();
  recent_times(status);
}

}  // namespace warplife::panels
