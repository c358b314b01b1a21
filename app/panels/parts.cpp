#include "app/panels/parts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/session/actions.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {

void begin_region(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(point_in(area, 0, 0));
  ImGui::SetNextWindowSize(to_imgui(area.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(3);
}

void action_tooltip(const Session& session, std::string_view label, std::string_view words) {
  const Action& action = find_action(session, label);
  ui::tooltip(words, action.label + (action.keys.empty() ? "" : "  (" + action.keys[0] + ")"));
}

void action_button(Session& session, std::string_view label, ui::Icon icon, bool on) {
  const Action& action = find_action(session, label);
  const ui::DisabledIf disabled(!is_enabled(session, action));
  if (ui::icon_button(action.label.c_str(), icon, on)) perform(session, action);
  action_tooltip(session, label);
}

void tool_button(Session& session, const Tool& tool) {
  const Action& action = find_action(session, tool.name);
  if (ui::icon_button(action.label.c_str(), tool.icon, session.editor.tool == &tool)) {
    perform(session, action);
  }
  action_tooltip(session, tool.name, tool.hint);
}

void labelled_action(Session& session, const char* label, ImVec2 size) {
  if (ImGui::Button(label, size)) perform(session, find_action(session, label));
  action_tooltip(session, label);
}

std::string grid_text(const BoardSpec& spec) {
  if (spec.edges == Edges::open) return "open plane";
  const auto side = [](const Seam& seam, int64_t cells) {
    return seam.edges == Edges::open ? "∞" : std::to_string(cells);
  };
  return fmt::format("{}×{} {}", side(spec.edges.x, spec.size.width),
                     side(spec.edges.y, spec.size.height), to_string(spec.edges));
}

std::string speed_up_text(double times) {
  return (times < 1000 || times >= 1e9 ? measure::format_figure(times)
                                       : short_number(std::round(times))) +
         "×";
}

}  // namespace warplife::panels
