// The states of the rule as swatches, in the bar above the board.
#include <fmt/format.h>

#include <algorithm>

#include "app/panels/parts.hpp"
#include "app/session/drawing_state.hpp"
#include "app/ui/charts.hpp"
#include "core/life/state_looks.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr int most_in_the_bar = 7;

class Swatches {
 public:
  explicit Swatches(Session& session)
      : session_(session),
        rule_(session.status->spec.rule),
        palette_(render::palettes[session.settings.palette]),
        colours_(state_colours(rule_)) {}

  std::string title(int state) const { return fmt::format("State {}", state); }

  // Returns whether it was clicked.
  bool button(int state) const {
    ImGui::PushID(state);
    const bool clicked = ImGui::InvisibleButton("state", px(28, 30));
    ImGui::PopID();
    const auto [low, high] = last_item();
    const render::Colour hue = state_colour_on(palette_, colours_[state]);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(low + px(3, 4), high - px(3, 4), rgb(hue), px(4));
    const bool chosen = state == session_.editor.state;
    if (chosen || ImGui::IsItemHovered()) {
      draw.AddRect(low + px(0, 1), high - px(0, 1), chosen ? colour::text : colour::faint, px(6),
                   ImDrawFlags_None, px(1.5F));
    }
    const bool bright = 3 * (hue >> 16) + 6 * (hue >> 8 & 255) + (hue & 255) > 1300;
    draw_text((low + high) * 0.5F, std::to_string(state), bright ? colour::well : colour::text,
              Font::small, {0.5F, 0.5F});
    tooltip(state_name(rule_, state), title(state));
    return clicked;
  }

  // Returns whether one was chosen.
  bool all(int columns) const {
    bool chosen = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
    for (int state = 1; state < rule_.states(); ++state) {
      if ((state - 1) % columns != 0) ImGui::SameLine();
      if (!button(state)) continue;
      choose_state(session_, state);
      chosen = true;
    }
    ImGui::PopStyleVar();
    return chosen;
  }

 private:
  Session& session_;
  const Rule& rule_;
  const render::Palette& palette_;
  std::vector<uint32_t> colours_;
};

void swatches_in_a_menu(const Swatches& swatches, int chosen, int count) {
  const ImVec2 below = ImGui::GetCursorScreenPos() + px(0, 38);
  bool opens = swatches.button(chosen);
  ImGui::SameLine(0, 0);
  opens |= icon_button("states", icon::down);
  tooltip("", fmt::format("All {} states", count));
  if (opens) ImGui::OpenPopup("states");
  ImGui::SetNextWindowPos(below);
  if (!ImGui::BeginPopup("states")) return;
  if (swatches.all(count > 96 ? 20 : 8)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

void state_picker(Session& session) {
  const Rule& rule = session.status->spec.rule;
  const Swatches swatches(session);
  const int state = std::min(session.editor.state, rule.states() - 1);
  if (rule.states() - 1 <= most_in_the_bar) {
    swatches.all(most_in_the_bar);
  } else {
    swatches_in_a_menu(swatches, state, rule.states() - 1);
  }
  for (const Tool& tool : tools()) {
    if (!tool.needs_states) continue;
    ImGui::SameLine(0, px(4));
    tool_button(session, tool);
  }
  if (const std::string name = state_name(rule, state); !name.empty()) {
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(shortened(name, px(130)), colour::muted);
  }
}

}  // namespace warplife::panels
