// The tools at the board's left, and beside them the options of whatever is in hand.
#include <algorithm>
#include <array>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/session/shelf.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void turn_buttons(Session& session) {
  action_button(session, "Rotate anticlockwise", icon::anticlockwise);
  ImGui::SameLine(0, px(2));
  action_button(session, "Rotate clockwise", icon::clockwise);
  ImGui::SameLine(0, px(2));
  action_button(session, "Flip left-right", icon::flip_x);
  ImGui::SameLine(0, px(2));
  action_button(session, "Flip top-bottom", icon::flip_y);
}

void caption(std::string_view words, ImU32 ink = colour::muted) {
  ImGui::AlignTextToFramePadding();
  text(words, ink);
  ImGui::SameLine();
}

void paste_options(Session& session) {
  constexpr std::array<std::string_view, 3> labels = {"Or", "Xor", "Copy"};
  constexpr std::array blends = {Blend::add, Blend::toggle, Blend::copy};
  Blend& blend = session.editor.paste_blend;
  int chosen = static_cast<int>(std::ranges::find(blends, blend) - blends.begin());
  caption("Paste", colour::text);
  if (segmented("blend", labels, chosen, px(150))) blend = blends[chosen];
  tooltip("Or adds its live cells. Xor toggles the cells under them. Copy replaces the rectangle.");
  ImGui::SameLine();
  turn_buttons(session);
  ImGui::SameLine(0, px(2));
  action_button(session, "Advance", icon::forward);
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) session.editor.paste.reset();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(2));
  text("Click places it, Shift+click stamps it, Shift+arrows nudge it.", colour::muted,
       Font::small);
}

// In a narrow window the options take another row, and leave the side panel's figures in sight.
void same_line_if_room(const Session& session, float gap, float width) {
  const float right = point_in(session.layout.board, 1, 0).x - px(22);
  if (ImGui::GetItemRectMax().x + gap + width <= right) ImGui::SameLine(0, gap);
}

// Its room goes by the selection's size, so that the buttons stay still while the board runs.
void selected_population(const Session& session) {
  constexpr int most_digits = 9;
  const Box& area = *session.editor.selection;
  const std::optional<SelectedCells>& counted = session.status->selected;
  const auto words = [](const Int& cells) { return short_number(cells, most_digits) + " live"; };
  const Int most = std::min<Int>(area.cells(), 999'999'999);
  const float start = ImGui::GetCursorPosX();
  // After a nudge, the count of a moment ago is of the same cells.
  const bool known =
      counted && counted->area.width == area.width && counted->area.height == area.height;
  text(known ? words(counted->population) : "…", colour::muted);
  if (known) tooltip(with_commas(counted->population), "Live cells in the selection");
  ImGui::SameLine(start + text_size(words(most)).x + px(12));
}

void selection_options(Session& session) {
  caption(short_size(*session.editor.selection), colour::text);
  size_tooltip(*session.editor.selection);
  selected_population(session);
  turn_buttons(session);
  ImGui::SameLine(0, px(2));
  action_button(session, "Advance", icon::forward);
  for (const char* label : {"Cut", "Copy", "Delete", "Invert", "Fill at random", "Identify"}) {
    same_line_if_room(session, px(3), text_size(label).x + px(16));
    labelled_action(session, label);
  }
}

void brush_options(Editor& editor) {
  constexpr std::array sizes = {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64, 96, largest_brush};
  constexpr float last = sizes.size() - 1;
  caption("Brush");
  float position = (std::ranges::lower_bound(sizes, editor.brush()) - sizes.begin()) / last;
  if (track("brush", position, px(72))) {
    editor.brushes[editor.tool] = sizes[std::lround(position * last)];
  }
  tooltip("Its diameter, in cells.");
  ImGui::SameLine();
  text(std::to_string(editor.brush()) + " ");
}

void options(Session& session, ImVec2 corner) {
  Editor& editor = session.editor;
  const bool selected = editor.selection && (!editor.gesture || !editor.gesture->effect.select);
  const bool brushed = editor.tool->brush > 0;
  const bool inked =
      session.status->spec.rule.states() > 2 && (brushed || editor.tool->needs_states);
  if (!editor.paste && !selected && !brushed && !inked) return;
  begin_card("options", corner, {0, 0}, px(10, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 7));
  if (editor.paste) {
    stay_in_front();
    paste_options(session);
  } else {
    if (brushed) brush_options(editor);
    if (brushed && inked) ImGui::SameLine(0, px(8));
    if (inked) state_picker(session);
    if (brushed && selected && !inked) {
      same_line_if_room(session, px(16), text_size(short_size(*editor.selection)).x + px(250));
    }
    if (selected) selection_options(session);
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace

void toolbar(Session& session) {
  const ImVec2 corner = point_in(session.layout.board, 0, 0) + px(12, 12);
  begin_card("tools", corner, {0, 0}, px(4, 4));
  const bool tight = session.layout.board.height < px(480);  // It would reach the readout.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, tight ? 1 : 3));
  for (const Tool& tool : tools()) {
    if (!tool.needs_states) tool_button(session, tool);
  }
  ImGui::Separator();
  action_button(session, library_title, icon::library, find_panel(session, library_title).open);
  ImGui::Separator();
  action_button(session, "Undo", icon::undo);
  action_button(session, "Redo", icon::redo);
  ImGui::Separator();
  action_button(session, "Fit pattern", icon::fit);
  action_button(session, "Follow pattern", icon::follow, session.navigation.following());
  ImGui::PopStyleVar();
  ImGui::End();
  options(session, corner + px(46, 0));
}

}  // namespace warplife::panels
