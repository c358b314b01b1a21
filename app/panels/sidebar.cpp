// The side panel: the board's figures, the engines, the tabs, and notes on how things stand.
#include <algorithm>
#include <array>

#include "app/panels/parts.hpp"
#include "app/ui/fonts.hpp"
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

float height_of(const std::vector<Note>& all) {
  const UseFont use(Font::small);
  float height = 0;
  for (const Note& note : all) {
    height += ImGui::CalcTextSize(drawable(note.text).c_str(), nullptr, false,
                                  ImGui::GetContentRegionAvail().x)
                  .y +
              ImGui::GetStyle().ItemSpacing.y;
  }
  return height;
}

void tabs(Session& session, float room_below) {
  constexpr std::array<std::string_view, 4> names = {"Board", "Rule", "View", "About"};
  constexpr std::array contents = {board_tab, rule_tab, view_tab, about_tab};
  segmented("tabs", names, session.tab);
  ImGui::Dummy(px(0, 1));
  const float height = std::max(ImGui::GetContentRegionAvail().y - room_below, px(120));
  ImGui::PushID(session.tab);
  if (ImGui::BeginChild("tab", {0, height})) contents[session.tab](session);
  ImGui::EndChild();
  ImGui::PopID();
}

}  // namespace

void sidebar(Session& session) {
  begin_region("sidebar", session.layout.sidebar, px(14, 8));
  summary(session);
  ImGui::Dummy(px(0, 2));
  engine_list(session);
  ImGui::Dummy(px(0, 2));
  const std::vector<Note> all = notes(session);
  tabs(session, height_of(all));
  for (const Note& note : all) paragraph(note.text, note.ink, Font::small);
  ImGui::End();
}

}  // namespace warplife::panels
