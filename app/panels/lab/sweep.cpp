// Time against board size on log-log axes, and where the GPU overtakes the CPU.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/panels/lab/contest.hpp"
#include "app/panels/lab/lab.hpp"
#include "app/panels/lab/shift_chart.hpp"
#include "app/panels/lab/times.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using measure::Crossover;
using measure::format_figure;
using measure::Measurement;
using measure::Series;

constexpr float legend_width = 286;
constexpr float least_chart_width = 340;  // With less, the legend goes beneath it.
constexpr float crossover_column = 66;

struct Sweep {
  std::vector<Series> series;
  std::vector<Crossover> crossovers;
  std::string picked;  // The engine whose legend row is under the pointer, if any.

  ImU32 ink(const std::string& engine) const {
    return colour::series(std::ranges::find(series, engine, &Series::engine) - series.begin());
  }
  bool dims(const std::string& engine) const { return !picked.empty() && picked != engine; }
};

struct Axes {
  Area plot;
  LogScale sides;
  LogScale times;

  ImVec2 at(double side, double ms) const {
    return plot.at(sides.position(side), times.position(ms));
  }
  ImVec2 at(const Measurement& point) const {
    return at(point.spec.size.width, point.timing->milliseconds());
  }
};

Axes axes_for(const Sweep& sweep, Area area) {
  LogScale sides{HUGE_VAL, 0};
  LogScale times{HUGE_VAL, 0};
  const auto widen = [](LogScale& scale, double value) {
    scale = {std::min(scale.low, value), std::max(scale.high, value)};
  };
  for (const Series& series : sweep.series) {
    for (const Measurement& point : series.points) {
      widen(sides, point.spec.size.width);
      widen(times, point.timing->milliseconds());
    }
  }
  widen(sides, 16 * sides.low);
  return {{area.low + px(56, 30), area.high - px(28, 28)},
          sides,
          decades_around(times.low, times.high)};
}

void draw_grid(const Axes& axes) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Area plot = axes.plot;
  draw_text(plot.low - px(46, 25), "Time for a generation, against the board's size", colour::muted,
            Font::small);
  for_each_decade(axes.times, [&](float position, const std::string& label) {
    draw.AddLine(plot.at(0, position), plot.at(1, position), colour::line);
    draw_text(plot.at(0, position) - px(8, 0), label, colour::faint, Font::small, {1, 0.5F});
  });
  const float doubling = plot.size().x * axes.sides.position(2 * axes.sides.low);
  const int label_every = std::ceil(px(58) / std::max(doubling, 1.0F));
  for (int step = 0; std::ldexp(axes.sides.low, step) <= axes.sides.high; ++step) {
    const double side = std::ldexp(axes.sides.low, step);
    const float x = axes.sides.position(side);
    draw.AddLine(plot.at(x, 0), plot.at(x, 1), faded(colour::line, 0.5F));
    if (step % label_every != 0) continue;
    draw_text(plot.at(x, 0) + px(0, 6), square(side), colour::faint, Font::small, {0.5F, 0});
  }
}

void draw_lines(const Sweep& sweep, const Axes& axes) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const Series& series : sweep.series) {
    const ImU32 ink = faded(sweep.ink(series.engine), sweep.dims(series.engine) ? 0.18F : 1);
    for (const Measurement& point : series.points) draw.PathLineTo(axes.at(point));
    draw.PathStroke(ink, ImDrawFlags_None, px(series.on_gpu ? 3 : 6) / 2);
    for (const Measurement& point : series.points) {
      draw.AddCircleFilled(axes.at(point), px(2.5F), ink);
    }
  }
  for (const Crossover& crossover : sweep.crossovers) {
    if (crossover.kind != Crossover::Kind::between_sizes) continue;
    if (sweep.dims(crossover.gpu_engine) && sweep.dims(crossover.cpu_engine)) continue;
    const ImVec2 place = axes.at(crossover.side, in_ms(crossover.time));
    draw.AddCircleFilled(place, px(5), colour::well);
    draw.AddCircle(place, px(5), sweep.ink(crossover.gpu_engine), 0, px(2));
  }
}

// The tooltip lists every engine at the size nearest the pointer, in the order of their lines.
void hover_values(const Sweep& sweep, const Axes& axes) {
  const float x =
      std::clamp((ImGui::GetMousePos().x - axes.plot.low.x) / axes.plot.size().x, 0.0F, 1.0F);
  const double side = std::exp2(std::round(std::log2(axes.sides.value(x))));
  std::vector<const Measurement*> column;
  for (const Series& series : sweep.series) {
    for (const Measurement& point : series.points) {
      if (point.spec.size.width == std::llround(side)) column.push_back(&point);
    }
  }
  if (column.empty()) return;
  std::ranges::sort(column, {}, &Measurement::cells_per_second);

  const float line = axes.sides.position(side);
  ImGui::GetWindowDrawList()->AddLine(axes.plot.at(line, 0), axes.plot.at(line, 1), colour::muted);
  ImGui::BeginTooltip();
  heading(board_text(column.front()->spec));
  for (const Measurement* point : column) {
    text(shortened(point->engine, px(130)), sweep.ink(point->engine));
    ImGui::SameLine(px(150));
    text(fmt::format("{:>8} ms {:>7} cells/s", format_figure(point->timing->milliseconds()),
                     measure::format_metric(point->cells_per_second())),
         colour::text, Font::code);
  }
  ImGui::EndTooltip();
}

std::string crossover_text(const Crossover& crossover) {
  if (crossover.kind == Crossover::Kind::never) return "never";
  return (crossover.kind == Crossover::Kind::from_the_start ? "≤ " : "~") + square(crossover.side);
}

// A row for each engine, and a column for each CPU engine that a GPU engine may overtake.
void legend(Sweep& sweep) {
  std::vector<std::string> rivals;
  for (const Crossover& crossover : sweep.crossovers) {
    if (std::ranges::count(rivals, crossover.cpu_engine) == 0) {
      rivals.push_back(crossover.cpu_engine);
    }
  }
  const float width = ImGui::GetContentRegionAvail().x;
  const auto next_row = [&] {
    ImGui::Dummy({width, px(21)});
    return last_item();
  };
  const auto cell = [&](Area row, const std::string& rival, const std::string& words, ImU32 ink) {
    const float from_right =
        px(crossover_column) * (rivals.end() - std::ranges::find(rivals, rival) - 1);
    draw_text(row.at(1, 0.5F) - ImVec2(from_right, 0), words, ink, Font::small, {1, 0.5F});
  };

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  if (!rivals.empty()) {
    const Area header = next_row();
    tooltip("From this size on, the GPU engine is the faster. A ring marks it in the chart.");
    draw_text(header.at(0, 0.5F), "Overtakes", colour::text, Font::bold, {0, 0.5F});
    for (const std::string& rival : rivals) cell(header, rival, rival, sweep.ink(rival));
  }
  for (const Series& series : sweep.series) {
    const Area row = next_row();
    if (ImGui::IsItemHovered()) sweep.picked = series.engine;
    const ImVec2 start = row.at(0, 0.5F);
    ImGui::GetWindowDrawList()->AddLine(start, start + px(16, 0), sweep.ink(series.engine), px(3));
    const float room = width - px(24) - px(crossover_column) * rivals.size() + px(8);
    draw_text(start + px(24, 0), shortened(series.engine, room), colour::text, Font::text,
              {0, 0.5F});
    for (const Crossover& crossover : sweep.crossovers) {
      if (crossover.gpu_engine != series.engine) continue;
      cell(row, crossover.cpu_engine, crossover_text(crossover),
           crossover.kind == Crossover::Kind::never ? colour::faint : colour::text);
    }
  }
  ImGui::PopStyleVar();
}

void draw_sweep(Session& session) {
  const Contest contest{
      "Sweep", command::Sweep{}, session.status->sweep,
      "Times the dense engines on soups from 64×64 up to what fits, with this board's rule "
      "and edges, to show where the GPU overtakes the CPU. It leaves your board as it is."};
  if (!contest_controls(session, contest)) return;
  const measure::Report& report = *contest.report;
  Sweep sweep{measure::series_of(report.results), measure::crossovers(report.results)};
  if (sweep.series.empty()) return contest_failures(report);

  // The legend first, since pointing at it changes the chart.
  const ImVec2 corner = ImGui::GetCursorPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool beside = room.x >= px(legend_width + 14 + least_chart_width);
  const ImVec2 chart =
      beside ? room - px(legend_width + 14, 0) : ImVec2(room.x, std::round(room.y * 0.62F));
  ImGui::SetCursorPos(corner + (beside ? ImVec2(chart.x + px(14), 0) : ImVec2(0, chart.y + px(8))));
  if (ImGui::BeginChild("legend")) {
    legend(sweep);
    shift_chart(report.shift_costs);
    contest_failures(report);
  }
  ImGui::EndChild();

  ImGui::SetCursorPos(corner);
  if (ImGui::BeginChild("chart", chart)) {
    const Axes axes = axes_for(sweep, chart_area(ImGui::GetContentRegionAvail().y));
    draw_grid(axes);
    if (ImGui::IsItemHovered()) hover_values(sweep, axes);
    draw_lines(sweep, axes);
  }
  ImGui::EndChild();
}

}  // namespace

std::function<void(Session&)> sweep_panel() { return draw_sweep; }

}  // namespace warplife::panels
