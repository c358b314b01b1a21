// The side panel's last line: the gravest of the notes on how things stand. Its tooltip has them
// all.
#include <algorithm>

#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/generations.hpp"
#include "core/base/units.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

struct Note {
  std::string text;
  ImU32 ink = colour::warning;
};

std::vector<Note> notes(const Session& session) {
  const Status& status = *session.status;
  const HistoryStatus& history = status.history;
  std::vector<Note> all;
  if (session.search && session.search->running()) {
    all.push_back({"A search is running, and slows the engines' times."});
  }
  if (history.earliest > history.first || !history.keeps_checkpoints) {
    all.push_back(
        {"Rewind reaches back to generation " + generation_text(history.earliest) +
         (history.keeps_checkpoints ? "."
                                    : ", by replay: this board is too large for checkpoints.")});
  }
  if (status.autosave == AutosaveState::too_large) {
    all.push_back({"Autosave is off for patterns that take more than " +
                   format_bytes(autosave_byte_limit) + "."});
  }
  if (status.autosave == AutosaveState::off) all.push_back({"Autosave is off.", colour::muted});
  if (status.autosave == AutosaveState::failed) all.push_back({"Autosave failed.", colour::error});
  all.push_back({"View: " + describe(session.view_path),
                 session.view_path.why_not.empty() ? colour::faint : colour::warning});
  return all;
}

int gravity(const Note& note) {
  return note.ink == colour::error ? 2 : note.ink == colour::warning ? 1 : 0;
}

}  // namespace

void side_notes(const Session& session) {
  std::vector<Note> all = notes(session);
  std::ranges::stable_sort(all, std::greater(), gravity);
  std::string in_full;
  for (const Note& note : all) in_full += (in_full.empty() ? "" : "\n\n") + note.text;
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(side_height::footer)});
  tooltip(in_full);

  const Area line = last_item();
  const std::string more = all.size() > 1 ? "  +" + std::to_string(all.size() - 1) + " more" : "";
  const float room = line.size().x - text_size(more, Font::small).x;
  draw_text(line.at(0, 0.5F), shortened(all[0].text, room, Font::small), all[0].ink, Font::small,
            {0, 0.5F});
  draw_text(line.at(1, 0.5F), more, colour::faint, Font::small, {1, 0.5F});
}

}  // namespace warplife::panels
