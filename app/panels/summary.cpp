// The top of the side panel: the generation, the population and its graph, and the rate.
#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

std::string count_text(double count, double most_in_full) {
  if (count < most_in_full) return with_commas(std::llround(count));
  return measure::format_metric(count);
}

void figure(ImVec2 place, std::string_view label, const std::string& value, float pivot,
            ImU32 ink = colour::text) {
  draw_text(place, label, colour::muted, Font::small, {pivot, 0});
  draw_text(place + px(0, 15), value, ink, Font::figure, {pivot, 0});
}

void population_graph(const Status& status) {
  const Box area = chart_area(px(std::clamp(ImGui::GetWindowHeight() / px(1) - 660, 36.0F, 72.0F)));
  const std::vector<PopulationSample>& samples = status.populations;
  if (samples.size() < 2) {
    draw_text(area.at(0.5F, 0.5F), "Population over time", colour::faint, Font::small,
              {0.5F, 0.5F});
    return;
  }
  const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
  const int64_t first = samples.front().generation;
  const double generations = std::max<int64_t>(samples.back().generation - first, 1);
  const double range = most.population - least.population;
  std::vector<ImVec2> points;
  points.reserve(samples.size());
  for (const PopulationSample& sample : samples) {
    const double height = range > 0 ? (sample.population - least.population) / range : 0.5;
    points.emplace_back((sample.generation - first) / generations, 0.12 + 0.76 * height);
  }
  draw_area_line({area.low + px(2, 0), area.high - px(2, 0)}, points, colour::accent);

  if (!ImGui::IsItemHovered()) return;
  const float x = (ImGui::GetMousePos().x - area.low.x) / area.size().x;
  const size_t nearest =
      std::ranges::min_element(points, {}, [&](ImVec2 point) { return std::abs(point.x - x); }) -
      points.begin();
  ImGui::GetWindowDrawList()->AddCircleFilled(area.at(points[nearest].x, points[nearest].y), px(3),
                                              colour::text);
  tooltip("The graph spans " + with_commas(least.population) + " to " +
              with_commas(most.population) + ".",
          with_commas(samples[nearest].population) + " cells at generation " +
              with_commas(samples[nearest].generation));
}

}  // namespace

void summary(Session& session) {
  const Status& status = *session.status;
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, px(37)});
  const ImVec2 corner = ImGui::GetItemRectMin();
  const double rate = status.generations_per_second;
  figure(corner, "Generation", count_text(status.generation, 1e9), 0);
  figure(corner + ImVec2(px(134), 0), "Population", count_text(status.census.population, 1e8), 0);
  figure(corner + ImVec2(width, 0), "Gen/s",
         !status.running         ? "paused"
         : rate > 0 && rate < 10 ? measure::format_figure(rate)
                                 : count_text(rate, 1e5),
         1, status.running ? colour::text : colour::faint);
  tooltip("Population " + with_commas(status.census.population) + ". Playback makes " +
              measure::format_metric(rate * status.spec.size.cells()) + " cell updates a second.",
          "Generation " + with_commas(status.generation));
  population_graph(status);
}

}  // namespace warplife::panels
