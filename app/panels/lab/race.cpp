// Every engine on the current board, as bars on a logarithmic scale.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/panels/lab/contest.hpp"
#include "app/panels/lab/lab.hpp"
#include "app/panels/lab/times.hpp"
#include "app/panels/parts.hpp"
#include "core/base/digits.hpp"
#include "core/base/units.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using measure::format_figure;
using measure::Measurement;
using Results = std::vector<Measurement>;

// At 96 dpi: where the names begin, and where the bars and the columns of figures end, from the
// chart's right.
constexpr float name_start = 34;
constexpr float bars_end = 262;
constexpr float time_end = 168;
constexpr float spread_end = 108;
constexpr float speed_up_end = 12;
constexpr float row_height = 24;

// In pixels, from the chart's left: after the longest name, within reason.
float bars_start_for(const Results& timed) {
  float longest = 0;
  for (const Measurement& result : timed) {
    longest = std::max(longest, text_size(result.engine, Font::bold).x);
  }
  return std::clamp(px(name_start + 10) + longest, px(168), px(260));
}

struct Bars {
  float start = 0;
  LogScale scale;
  bool has_spread = true;  // In a narrow panel that column gives its room to the bars.

  float end(float with_spread) const {
    return with_spread - (has_spread ? 0 : time_end - spread_end);
  }
};

Area bar_lane(Area box, const Bars& bars) {
  const float left = box.low.x + bars.start;
  return {{left, box.low.y},
          {std::max(box.high.x - px(bars.end(bars_end)), left + px(1)), box.high.y}};
}

void draw_column(Area row, float end, const std::string& words, ImU32 ink, Font font) {
  draw_text(row.at(1, 0.5F) - px(end, 0), words, ink, font, {1, 0.5F});
}

void draw_scale(Area chart, Area header, const Bars& bars) {
  const LogScale scale = bars.scale;
  const Area lane = bar_lane(chart, bars);
  const float decade = lane.size().x * scale.position(10 * scale.low);
  const int label_every = std::ceil(px(48) / decade);
  int lines = 0;
  for_each_decade(scale, [&](float position, const std::string& label) {
    const float x = std::round(lane.at(position, 0).x);
    ImGui::GetWindowDrawList()->AddLine({x, header.high.y}, {x, chart.high.y}, colour::line);
    if (lines++ % label_every != 0) return;
    draw_text({x, header.at(0, 0.5F).y}, label, colour::faint, Font::small, {0.5F, 0.5F});
  });
  draw_column(header, bars.end(time_end), "ms/gen", colour::muted, Font::small);
  if (bars.has_spread) draw_column(header, spread_end, "spread", colour::muted, Font::small);
  draw_column(header, speed_up_end, "speed-up", colour::muted, Font::small);
}

std::string details(const Measurement& result) {
  const measure::Timing& timing = *result.timing;
  std::string words =
      result.dense() ? measure::format_metric(result.cells_per_second()) + " cell updates a second."
                     : measure::describe_method(result);
  words += fmt::format(
      "\nThe median of {} batches of {} generations, which ranged from {} to {} ms a generation.",
      timing.batches, short_number(timing.generations_per_batch),
      format_figure(in_ms(timing.fastest)), format_figure(in_ms(timing.slowest)));
  if (result.crop) words += "\nScaled up from a " + format_size(*result.crop) + " crop.";
  return words;
}

void draw_result(Area row, const Measurement& result, const Results& timed, const Bars& bars,
                 const std::string& baseline) {
  const LogScale scale = bars.scale;
  const measure::Timing& timing = *result.timing;
  const int rank = measure::rank(result, timed).value();
  const Font font = rank == 1 ? Font::bold : Font::text;
  draw_text(row.at(0, 0.5F) + px(24, 0), std::to_string(rank), colour::faint, Font::code,
            {1, 0.5F});
  draw_text(row.at(0, 0.5F) + px(name_start, 0),
            shortened(result.engine, bars.start - px(name_start + 4), font), colour::text, font,
            {0, 0.5F});
  if (!result.dense()) {
    draw_text(row.at(0, 0.5F) + ImVec2(bars.start - px(6), 0),
              "over " + short_number(timing.generations_per_batch, 4), colour::muted, Font::small,
              {1, 0.5F});
  }

  const Area lane = bar_lane({row.low + px(0, 6), row.high - px(0, 6)}, bars);
  const auto at = [&](Seconds time, float y) { return lane.at(scale.position(in_ms(time)), y); };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImU32 ink = result.on_gpu ? colour::gpu : colour::cpu;
  if (timing.milliseconds() < scale.low) {
    draw.AddTriangleFilled(lane.at(0, 0.5F), lane.at(0, 0.8F) + px(8, 0),
                           lane.at(0, 0.2F) + px(8, 0), ink);
    draw_text(lane.at(0, 0.5F) + px(14, 0), "off the scale", ink, Font::small, {0, 0.5F});
  } else {
    draw.AddRectFilled(lane.low, at(timing.median, 0), faded(ink, result.crop ? 0.35F : 0.8F),
                       px(2));
    draw.AddLine(at(timing.fastest, 0.5F), at(timing.slowest, 0.5F), colour::text, px(1));
    for (const Seconds end : {timing.fastest, timing.slowest}) {
      draw.AddLine(at(end, 0.25F), at(end, 0.75F), colour::text, px(1));
    }
  }

  if (const std::optional<std::string> leap = leap_text(result)) {
    return draw_column(row, speed_up_end, *leap, ink, Font::text);
  }
  const std::string mark = result.crop ? "~" : "";
  draw_column(row, bars.end(time_end), mark + format_figure(timing.milliseconds()), colour::text,
              Font::code);
  if (bars.has_spread) {
    draw_column(row, spread_end,
                timing.batches > 1 ? measure::format_percent(timing.spread()) : "–", colour::muted,
                Font::code);
  }
  const double times = measure::speed_up(result, timed, baseline).value();
  if (result.engine == baseline) {
    draw_column(row, speed_up_end, "baseline", colour::muted, Font::text);
  } else {
    draw_column(row, speed_up_end, speed_up_text(times), ink, Font::code);
  }
}

LogScale scale_for(const Results& timed) {
  double least = HUGE_VAL;
  double least_dense = HUGE_VAL;
  double most = 0;
  for (const Measurement& result : timed) {
    least = std::min(least, in_ms(result.timing->fastest));
    if (result.dense()) least_dense = std::min(least_dense, in_ms(result.timing->fastest));
    most = std::max(most, in_ms(result.timing->slowest));
  }
  return decades_around(scale_start(least, least_dense) / 2, most);
}

void draw_skipping_heading(Area row, const Measurement& last_timed, const Bars& bars) {
  ImGui::GetWindowDrawList()->AddRectFilled(row.low + px(0, 4), row.high - px(0, 2),
                                            colour::raised);
  const ImVec2 start = row.at(0, 0.5F) + px(0, 1);
  draw_text(start + px(10, 0), skipping_title, colour::text, Font::small, {0, 0.5F});
  if (last_timed.dense()) return;
  draw_text(start + ImVec2(bars.start, 0),
            "from cold, on the whole board at generation " + short_number(last_timed.generation),
            colour::muted, Font::small, {0, 0.5F});
}

void draw_refusal(Area row, const Measurement& result, const Bars& bars) {
  const ImVec2 start = row.at(0, 0.5F);
  draw_text(start + px(name_start, 0), result.engine, colour::faint, Font::text, {0, 0.5F});
  draw_text(start + ImVec2(bars.start, 0),
            shortened(*result.obstacle, row.size().x - bars.start - px(8), Font::small),
            colour::muted, Font::small, {0, 0.5F});
}

// `timed` has the dense results first. The skipping engines that were `refused` end their group.
void draw_chart(const Results& timed, const Results& refused, const std::string& baseline) {
  const float start = bars_start_for(timed);
  const Bars bars{start, scale_for(timed),
                  ImGui::GetContentRegionAvail().x - start >= px(bars_end + 130)};
  const size_t dense = std::ranges::count_if(timed, &Measurement::dense);
  const size_t count = timed.size() + refused.size();
  const size_t headings = dense < count ? 2 : 1;
  const Area chart = chart_area(px(row_height) * (count + headings) + px(6));
  const auto row = [&](size_t index) {
    const float top = chart.low.y + px(row_height) * index;
    return Area{{chart.low.x, top}, {chart.high.x, top + px(row_height)}};
  };
  const Area last_bar = row(timed.size() + (dense < timed.size() ? 1 : 0));
  draw_scale({chart.low, last_bar.high}, row(0), bars);
  for (size_t index = 0; index < count; ++index) {
    if (index == dense) draw_skipping_heading(row(index + 1), timed.back(), bars);
    const Area box = row(index + (index < dense ? 1 : 2));
    const Measurement& result = index < timed.size() ? timed[index] : refused[index - timed.size()];
    if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(box.low, box.high)) {
      ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, rgb(0xFFFFFF, 0.04F));
      tooltip(result.obstacle ? *result.obstacle : details(result), result.engine);
    }
    if (result.obstacle) {
      draw_refusal(box, result, bars);
    } else {
      draw_result(box, result, timed, bars, baseline);
    }
  }
}

// Returns the user's choice, or the first engine while that one has no time.
std::string pick_baseline(const Results& timed, std::string& wanted) {
  size_t chosen = std::ranges::find(timed, wanted, &Measurement::engine) - timed.begin();
  if (chosen == timed.size()) chosen = 0;
  ImGui::AlignTextToFramePadding();
  text("Baseline", colour::muted);
  ImGui::SameLine();
  const auto name_of = [&](size_t index) { return timed[index].engine; };
  if (name_picker("##baseline", timed.size(), name_of, chosen, px(240))) wanted = name_of(chosen);
  aside(board_text(timed.front().spec));
  return name_of(chosen);
}

// As in the engine list, the skipping engine of the GPU follows its dense ones.
int place_in_list(const Measurement& result) {
  if (result.dense()) return 0;
  return result.on_gpu ? 1 : 2;
}

void draw_race(Session& session, std::string& baseline) {
  const Contest race{
      "Race", command::Race{}, session.status->race,
      "Runs every engine on a copy of the current board, checks that all reach the same "
      "cells, and times them. It takes some seconds, and leaves your board as it is."};
  if (!contest_controls(session, race)) return;

  Results timed = race.report->results;
  std::erase_if(timed, [](const Measurement& result) { return !result.timing; });
  std::ranges::stable_sort(timed, {}, place_in_list);
  measure::Report rest = *race.report;
  if (!timed.empty()) {
    const auto in_chart = [](const Measurement& result) {
      return !result.dense() && result.obstacle;
    };
    Results refused;
    std::ranges::copy_if(rest.results, std::back_inserter(refused), in_chart);
    std::erase_if(rest.results, in_chart);
    std::ranges::stable_sort(refused, {}, place_in_list);
    draw_chart(timed, refused, pick_baseline(timed, baseline));
    paragraph(
        "Shorter is faster, and each line is ten times the last. Every engine with a time "
        "reached the same cells as the reference.",
        colour::muted, Font::small);
  }
  const auto is_variant = [](const Measurement& result) {
    return result.engine.starts_with("cpu-simd ");
  };
  if (std::ranges::any_of(timed, is_variant)) {
    paragraph(
        "With no GPU, cpu-simd races itself. Its plain row has the best instruction set, and a "
        "thread for each half million cells, up to one a core.",
        colour::muted, Font::small);
  }
  if (!std::ranges::all_of(timed, &Measurement::dense)) {
    paragraph(
        "A skipping engine's time depends on the cells, and on the generations that it was timed "
        "over, which stand beside its name.",
        colour::muted, Font::small);
  }
  if (std::ranges::any_of(timed,
                          [](const Measurement& result) { return result.crop.has_value(); })) {
    paragraph("~ Timed on a crop and scaled up: the whole board was too large or too slow.",
              colour::warning, Font::small);
  }
  contest_failures(rest);
}

}  // namespace

std::function<void(Session&)> race_panel() {
  return [baseline = std::string(measure::default_baseline)](Session& session) mutable {
    draw_race(session, baseline);
    fit_height(session);
  };
}

}  // namespace warplife::panels
