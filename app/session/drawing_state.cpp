#include "app/session/drawing_state.hpp"

#include <algorithm>

#include "core/life/state_looks.hpp"
#include "core/life/states.hpp"

namespace warplife {

void choose_state(Session& session, int state) {
  Editor& editor = session.editor;
  editor.state = state;
  if (editor.tool->brush == 0 || editor.tool->name == "Eraser") editor.tool = &find_tool("Pencil");
}

void change_state(Session& session, int by) {
  const int count = session.status->spec.rule.states() - 1;
  choose_state(session, (session.editor.state - 1 + by + count) % count + 1);
}

void pick_state_at(Session& session, const Place& cell) {
  const auto pick = [cell](Session& later, const AreaRead& read) {
    const int state = state_at(read.pattern.cells, cell);
    if (state != 0) return choose_state(later, state);
    toast(later, Severity::info, "That cell is empty. To erase, drag with the right button.");
  };
  session.ask_for_cells(command::ReadArea{box_at(cell, {1, 1})}, pick);
}

void keep_state_in_rule(Session& session) {
  Editor& editor = session.editor;
  const int states = session.status->spec.rule.states();
  if (editor.state >= states) editor.state = 1;
  if (states == 2 && editor.tool->needs_states) choose_state(session, 1);
}

bool shown_in_state(const Status& status, const Place& cell, int state) {
  if (status.views.empty()) return false;
  const View& view = status.views.front();
  if (!view.image || view.level != 0) return false;
  const Place texel = cell - view.origin;
  const Size size = view.image->size();
  if (!Box(whole(size)).contains(texel)) return false;
  const int64_t index = to_int64(texel.y * size.width + texel.x);
  if (view.image->shades()[index] == 0) return false;
  if (!view.image->coloured()) return true;
  const std::vector<uint32_t> colours = state_colours(status.spec.rule);
  return view.image->colours()[index] == colours[state] &&
         std::count(colours.begin() + 1, colours.end(), colours[state]) == 1;
}

}  // namespace warplife
