#include "app/panels/lab/common.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "app/machine/machine.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/digits.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"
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

std::string decade_label(int power_of_ms) {
  constexpr std::array units = {"ps", "ns", "µs", "ms", "s"};
  const int power = power_of_ms + 9;
  if (power < 0) return fmt::format("1e{} ms", power_of_ms);
  const int unit = std::min<int>(power / 3, units.size() - 1);
  return fmt::format("{:.0f} {}", std::pow(10, power - 3 * unit), units[unit]);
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

bool name_picker(const char* id, size_t count, const std::function<std::string(size_t)>& name_of,
                 size_t& chosen, float width) {
  const size_t before = chosen;
  const ImVec2 label = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  ImGui::SetNextItemWidth(width);
  if (ImGui::BeginCombo(id, "", ImGuiComboFlags_HeightLarge)) {
    for (size_t index = 0; index < count; ++index) {
      if (named_choice(index, name_of(index), index == before)) chosen = index;
    }
    ImGui::EndCombo();
  }
  draw_text(label, shortened(name_of(chosen), width - px(40)), colour::text);
  return chosen != before;
}

void block_shape_picker(Session& session, const std::vector<BlockShape>& shapes) {
  EngineOptions options = session.status->engine_options;
  size_t chosen = std::ranges::find(shapes, options.block.value_or(BlockShape{})) - shapes.begin();
  if (chosen == shapes.size()) chosen = 0;
  const auto name_of = [&](size_t index) {
    return fmt::format("{} × {} threads", shapes[index].x, shapes[index].y);
  };
  field_label("Block");
  if (name_picker("##block", shapes.size(), name_of, chosen, ImGui::GetContentRegionAvail().x)) {
    options.block = shapes[chosen];
    session.post(command::SetEngineOptions{options});
  }
}

void for_each_decade(LogScale scale, const std::function<void(float, const std::string&)>& visit) {
  const int last = std::lround(std::log10(scale.high));
  for (int power = std::lround(std::log10(scale.low)); power <= last; ++power) {
    visit(scale.position(std::pow(10, power)), decade_label(power));
  }
}

double scale_start(double fastest, double fastest_dense) {
  return std::isinf(fastest_dense) || fastest > fastest_dense / 1000 ? fastest : fastest_dense;
}

std::optional<std::string> leap_text(const measure::Measurement& result) {
  const Int& generations = result.timing->generations_per_batch;
  if (result.dense() || generations < power_of_two(32)) return std::nullopt;
  return fmt::format(
      "{} generations in {} ms", short_number(generations, 4),
      measure::format_figure(result.timing->milliseconds() * to_double(generations)));
}

void fit_height(const Session& session) {
  const float wanted = ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y;
  float& last = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"));
  if (std::exchange(last, wanted) == wanted && !ImGui::IsWindowAppearing()) return;
  const float room = session.layout.board.bottom() - px(12) - ImGui::GetWindowPos().y;
  ImGui::SetWindowSize({ImGui::GetWindowWidth(), std::min(wanted, room)});
}

std::string square(double side) { return fmt::format("{:.0f}²", side); }

std::string board_text(const BoardSpec& spec) {
  if (spec.edges == Edges::open) {
    const std::string dense =
        spec.size.cells() == 0
            ? ""
            : fmt::format(" ({}×{} if dense)", spec.size.width, spec.size.height);
    return fmt::format("open{}, {}", dense, shortened(to_string(spec.rule), px(140)));
  }
  return fmt::format("{}×{}, {}, {}", spec.size.width, spec.size.height, to_string(spec.edges),
                     shortened(to_string(spec.rule), px(140)));
}

}  // namespace warplife::panels
