#include "app/panels/lab/contest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/machine/machine.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/text.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/export.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using measure::Report;

constexpr float export_button_width = 96;

using Exporter = std::string (*)(const Report&, const measure::Machine&);

void export_button(Session& session, const Contest& contest, const std::string& format,
                   Exporter exporter) {
  const bool pressed = ImGui::Button(("Save " + format).c_str(), px(export_button_width, 0));
  tooltip("These results, with the GPU, driver, CPU and version.");
  if (!pressed) return;
  const Status& status = *session.status;
  const Reply save =
      [text = exporter(*contest.report, this_machine(status.engine_options, status.limits))](
          Session& later, const std::string& path) {
        write_atomically(path, text);
        toast(later, Severity::info, "Saved " + path);
      };
  choose_file(session, {"Save the results", lowered(contest.name + "." + format), save});
}

void progress(const Report* report, float width) {
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const Area box = last_item();
  if (report == nullptr || report->state == Report::State::finished) return;
  const bool running = report->state == Report::State::running;
  if (running) draw_bar(box, report->progress, faded(colour::accent, 0.25F));
  const std::string words = running ? report->doing : "Cancelled: partial results";
  draw_text(box.at(0, 0.5F) + px(8, 0), shortened(words, width - px(16)),
            running ? colour::text : colour::warning, Font::text, {0, 0.5F});
}

void draw_neighbourhood(unsigned neighbourhood) {
  const float side = px(14);
  ImGui::Dummy({3 * side, 3 * side});
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (int cell = 0; cell < 9; ++cell) {
    const int row = cell / 3;
    const ImVec2 low = ImGui::GetItemRectMin() + ImVec2(cell % 3, row) * side;
    const ImVec2 high = low + ImVec2(side, side) - px(1, 1);
    draw.AddRectFilled(low, high,
                       (neighbourhood >> (8 - cell) & 1) != 0 ? colour::text : colour::hovered);
    if (cell == 4) draw.AddRect(low, high, colour::error, 0, ImDrawFlags_None, px(2));
  }
}

}  // namespace

bool contest_controls(Session& session, const Contest& contest) {
  const Report* report = contest.report.get();
  const bool running = report != nullptr && report->state == Report::State::running;
  if (running) {
    if (ImGui::Button("Cancel", px(96, 0))) session.post(command::Cancel{});
  } else {
    const DisabledIf busy(session.status->busy.has_value());
    if (primary_button(contest.name.c_str(), px(96, 0))) session.post(contest.start);
  }
  ImGui::SameLine();
  const float buttons = 2 * (px(export_button_width) + ImGui::GetStyle().ItemSpacing.x);
  progress(report, std::max(ImGui::GetContentRegionAvail().x - buttons, px(1)));

  const bool has_results = report != nullptr && !report->results.empty();
  {
    const DisabledIf unready(running || !has_results);
    ImGui::SameLine();
    export_button(session, contest, "CSV", measure::to_csv);
    ImGui::SameLine();
    export_button(session, contest, "JSON", measure::to_json);
  }
  ImGui::Dummy(px(0, 2));
  if (!has_results) paragraph(contest.invitation, colour::muted);
  return has_results;
}

void show_mismatch(const std::string& engine, const measure::Mismatch& mismatch) {
  draw_neighbourhood(mismatch.neighbourhood);
  ImGui::SameLine(0, px(12));
  ImGui::BeginGroup();
  paragraph(engine + " is wrong, and gets no rank", colour::error, Font::bold);
  paragraph(
      fmt::format("At generation {}, column {}, row {} should be {}. This was its neighbourhood.",
                  mismatch.generation, mismatch.cell.x, mismatch.cell.y,
                  mismatch.should_live ? "alive" : "dead"),
      colour::muted, Font::small);
  ImGui::EndGroup();
}

void contest_failures(const Report& report) {
  for (const measure::Measurement& result : report.results) {
    if (result.mismatch) show_mismatch(result.engine, *result.mismatch);
  }
  for (const auto& [engines, reason] : measure::absences(report.results)) {
    paragraph(fmt::format("Did not run: {} ({}).", engines, reason), colour::muted, Font::small);
  }
}

}  // namespace warplife::panels
