// The top of the side panel: the rule, the generation, the population and its graph, and the rate.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/session/ending.hpp"
#include "app/session/presets.hpp"
#include "app/session/shown_count.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/generations.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr float column = 134;
constexpr float banner_height = 22;
constexpr float least_graph_with_banner = 44;

// In full up to that many digits, and then with a metric prefix for as long as those are familiar.
std::string count_text(const Int& count, int most_digits) {
  constexpr size_t most_with_prefix = 15;
  const size_t digits = count.get_str().size();
  const std::string text = short_number(count, most_digits);
  const bool rounded = text.find('e') != text.npos;
  return rounded && digits <= most_with_prefix ? measure::format_metric(to_double(count)) : text;
}

std::string rate_text(double rate) {
  return rate > 0 && rate < 10 ? measure::format_figure(rate) : count_text(std::round(rate), 5);
}

void figures_tooltip(const Status& status) {
  // A long number starts a line, so that it is broken as late as can be.
  const auto in_full = [](const Int& number) {
    return (bit_width(number) > 64 ? "\n" : " ") + with_commas(number);
  };
  const double rate = status.generations_per_second;
  const auto [generation, population] = shown_count(status);
  std::string words = "Population" + (population ? in_full(*population) : " not counted");
  if (status.running) {
    words += !is_dense(status)
                 ? "\nGenerations a second:" + in_full(std::round(rate))
                 : "\nPlayback makes " + measure::format_metric(rate * status.spec.size.cells()) +
                       " cell updates a second.";
  }
  tooltip(words, "Generation" + in_full(generation));
}

void figure(ImVec2 place, std::string_view label, const std::string& value, float pivot,
            ImU32 ink = colour::text) {
  draw_text(place, label, colour::muted, Font::small, {pivot, 0});
  // A far generation is set smaller, on the same line, to stay clear of the next figure.
  const ImVec2 size = text_size(value, Font::figure);
  if (size.x <= px(column - 8)) {
    draw_text(place + px(0, 15), value, ink, Font::figure, {pivot, 0});
  } else {
    draw_text(place + ImVec2(0, px(14) + size.y), value, ink, Font::bold, {pivot, 1});
  }
}

void population_graph(const Status& status, float height) {
  const Area area = chart_area(height);
  const std::vector<PopulationSample>& samples = status.populations;
  if (samples.size() < 2) {
    draw_text(area.at(0.5F, 0.5F), "Population over time", colour::faint, Font::small,
              {0.5F, 0.5F});
    return;
  }
  const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
  const Int& first = samples.front().generation;
  const Int generations = std::max<Int>(samples.back().generation - first, 1);
  const Int range = most.population - least.population;
  std::vector<ImVec2> points;
  points.reserve(samples.size());
  for (const PopulationSample& sample : samples) {
    const double level = range > 0 ? ratio(sample.population - least.population, range) : 0.5;
    points.emplace_back(ratio(sample.generation - first, generations), 0.12 + 0.76 * level);
  }
  draw_area_line({area.low + px(2, 0), area.high - px(2, 0)}, points, colour::accent);

  if (!ImGui::IsItemHovered()) return;
  const float x = (ImGui::GetMousePos().x - area.low.x) / area.size().x;
  const size_t nearest =
      std::ranges::min_element(points, {}, [&](ImVec2 point) { return std::abs(point.x - x); }) -
      points.begin();
  ImGui::GetWindowDrawList()->AddCircleFilled(area.at(points[nearest].x, points[nearest].y), px(3),
                                              colour::text);
  tooltip("The graph spans " + short_number(least.population) + " to " +
              short_number(most.population) + ".",
          with_commas(samples[nearest].population) + " cells at generation " +
              with_commas(samples[nearest].generation));
}

std::string ending_explained(const Status& status) {
  const Ending& ending = *status.ending;
  std::string words = ending.died          ? "Nothing is left."
                      : ending.period == 1 ? "No cell changes."
                                           : "Every cell comes back after " +
                                                 with_commas(ending.period) + " generations.";
  if (ending.ships) words += " The ships that fly away do not count.";
  if (ending.exact)
    return words +
           "\nClick, or press End, to go to that generation. Run > At the end can pause there, or "
           "start the next soup.";
  return words + (status.ending_pending ? "\nIts first generation is being sought."
                                        : "\nIts first generation could not be found.");
}

void ending_banner(Session& session, float height) {
  const Status& status = *session.status;
  if (ImGui::InvisibleButton("ending", {ImGui::GetContentRegionAvail().x, height})) {
    perform(session, find_action(session, go_to_ending_label));
  }
  const Area area = last_item();
  const bool lit = ImGui::IsItemHovered() && status.ending->exact;
  const std::string words = ending_text(*status.ending);
  const float room = area.size().x - px(16);
  const Font font = text_size(words, Font::bold).x <= room ? Font::bold : Font::small;
  ImGui::GetWindowDrawList()->AddRectFilled(area.low, area.high, colour::raised, px(5));
  draw_text(area.at(0.5F, 0.5F), shortened(words, room, font), lit ? colour::text : colour::accent,
            font, {0.5F, 0.5F});
  tooltip(ending_explained(status), words);
}

}  // namespace

// The spelling has the first claim on the line, then the rule's name, then the grid.
void rule_line(Session& session) {
  const BoardSpec& spec = session.status->spec;
  const std::string spelling = to_string(spec.rule);
  const NamedRule* preset = preset_of(spec.rule);
  const std::string name(preset != nullptr ? preset->name : "");
  const std::string grid = grid_text(spec);

  if (ImGui::InvisibleButton("rule", {ImGui::GetContentRegionAvail().x, px(side_height::rule)})) {
    session.side.tab = "Rule";
    session.side.drawer_open = true;
    session.side.rule_takes_keys = true;
  }
  tooltip(spelling + ", " + grid + "\nClick to change the rule.", name.empty() ? "Rule" : name);
  const Area line{last_item().low, last_item().high - px(0, 8)};
  ImVec2 place = line.at(0, 0.5F);
  const auto room = [&] { return line.high.x - place.x; };
  const auto write = [&](const std::string& words, ImU32 ink, Font font) {
    draw_text(place, words, ink, font, {0, 0.5F});
    place.x += text_size(words, font).x + px(8);
  };
  write(shortened(spelling, room(), Font::bold),
        ImGui::IsItemHovered() ? colour::accent : colour::text, Font::bold);
  if (name != spelling && text_size(name).x <= room()) write(name, colour::muted, Font::text);
  if (text_size(grid, Font::small).x <= room()) {
    draw_text(line.at(1, 0.5F), grid, colour::muted, Font::small, {1, 0.5F});
  }
}

void summary(Session& session, const SidePlan& plan) {
  const Status& status = *session.status;
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, px(side_height::figures)});
  const ImVec2 corner = ImGui::GetItemRectMin();
  const auto [generation, population] = shown_count(status);
  figure(corner, "Generation", generation_text(generation), 0);
  figure(corner + ImVec2(px(column), 0), "Population",
         population ? count_text(*population, 8) : "…", 0);
  figure(corner + ImVec2(width, 0), "Gen/s",
         status.running ? rate_text(status.generations_per_second) : "paused", 1,
         status.running ? colour::text : colour::faint);
  if (ImGui::IsItemHovered()) figures_tooltip(status);
  // Where there is room for both, the graph keeps what the banner leaves.
  const float banner = !status.ending                         ? 0
                       : plan.graph < least_graph_with_banner ? plan.graph
                                                              : banner_height;
  if (banner < plan.graph) population_graph(status, px(plan.graph) - px(banner));
  if (banner > 0) ending_banner(session, px(banner));
}

}  // namespace warplife::panels
