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

void fit_height(const Session& session) {
  const float wanted = ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y;
  float& last = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"));
  if (std::exchange(last, wanted) == wanted && !ImGui::IsWindowAppearing()) return;
  const float room = session.layout.board.bottom() - ui::px(12) - ImGui::GetWindowPos().y;
  ImGui::SetWindowSize({ImGui::GetWindowWidth(), std::min(wanted, room)});
}

void block_shape_picker(Session& session, const std::vector<BlockShape>& shapes) {
  EngineOptions options = session.status->engine_options;
  size_t chosen = std::ranges::find(shapes, options.block.value_or(BlockShape{})) - shapes.begin();
  if (chosen == shapes.size()) chosen = 0;
  const auto name_of = [&](size_t index) {
    return fmt::format("{} × {} threads", shapes[index].x, shapes[index].y);
  };
  ui::field_label("Block");
  if (ui::name_picker("##block", shapes.size(), name_of, chosen,
                      ImGui::GetContentRegionAvail().x)) {
    options.block = shapes[chosen];
    session.post(command::SetEngineOptions{options});
  }
}

void copy_text(Session& session, const std::string& text) {
  ImGui::SetClipboardText(text.c_str());
  toast(session, Severity::info, "Copied " + ui::shortened(text, ui::px(300)));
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
