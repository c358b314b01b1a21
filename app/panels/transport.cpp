// The bar under the board: run and step, the timeline, and the speed.
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/session/speed.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/generations.hpp"
#include "core/base/units.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void run_button(Session& session) {
  if (primary_button("##run", px(44, 30))) perform(session, find_action(session, "Run or pause"));
  draw_icon(session.running() ? icon::pause : icon::play,
            (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F, colour::well);
  action_tooltip(session, "Run or pause");
}

void step_size(Session& session) {
  Int& step = session.settings.step;
  const std::string label = "+" + short_number(step, 7) + "###step";
  if (toggle_button(label.c_str(), false, {0, px(30)})) ImGui::OpenPopup("steps");
  tooltip("Tab goes forward by " + with_commas(step) + ", and Shift+B back.", "Step size  (N)");
  if (!ImGui::BeginPopup("steps")) return;
  for (const int64_t size : {2, 4, 10, 30, 100, 1'000, 10'000, 1'000'000}) {
    if (ImGui::Selectable(with_commas(size).c_str(), size == step)) step = size;
  }
  ImGui::Separator();
  if (ImGui::Selectable("Other…")) perform(session, find_action(session, "Step size…"));
  ImGui::EndPopup();
}

// On a long timeline only the leading bits are kept, as HashLife takes a stride for each.
Int part_of(const Int& span, float share) {
  constexpr int exact_bits = 32;
  constexpr int leading_bits = 12;
  if (share >= 1) return span;
  const int dropped = bit_width(span) > exact_bits ? bit_width(span) - leading_bits : 0;
  return Int(std::round(share * to_double(span >> dropped))) << dropped;
}

// By its length alone, so that the track does not tremble as the digits change.
float label_room(const Int& generation) {
  return px(8) + px(9) * static_cast<float>(generation_text(generation).size());
}

void generation_label(const Int& generation) {
  const std::string shown = generation_text(generation);
  text(shown, colour::muted);
  if (const std::string full = with_commas(generation); full != shown) tooltip(full);
}

void timeline(Session& session, float width) {
  const Status& status = *session.status;
  const HistoryStatus& history = status.history;
  const Int& latest = std::max(history.latest, status.generation);
  const Int span = latest - history.earliest;
  // In a narrow window the labels give way to the track, the earlier one first.
  const float spare = width - px(48);
  const float latest_room = std::max(px(52), label_room(latest));
  const bool shows_latest = latest_room <= spare;
  float labels = shows_latest ? latest_room : 0;
  if (latest_room + label_room(history.earliest) <= spare) {
    generation_label(history.earliest);
    labels += ImGui::GetItemRectSize().x + px(8);
    ImGui::SameLine();
  }

  float position = span > 0 ? ratio(status.generation - history.earliest, span) : 0;
  if (track("timeline", position, width - labels) &&
      (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0)) {
    session.post(command::GoTo{history.earliest + part_of(span, position)});
  }
  tooltip("Drag to rewind; Ctrl+G goes to any generation. Checkpoints and edits take " +
              format_bytes(history.bytes) + " of a budget of " + format_bytes(history.budget) + ".",
          "Timeline");
  if (!shows_latest) return;
  ImGui::SameLine();
  generation_label(latest);
}

// The speed, and beneath it the step of an engine that leaps.
void speed_label(const Session& session) {
  const Status& status = *session.status;
  constexpr int most_digits = 6;
  const bool unlimited = session.speed() == unlimited_speed;
  const Int speed = unlimited ? 0 : std::round(session.speed());
  if (!leaps(status)) {
    text(unlimited ? "Unlimited" : short_number(speed, most_digits + 1) + " /s");
    return;
  }
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
  const ImVec2 left = last_item().at(0, 0.5F);
  draw_text(left + px(0, 1), unlimited ? "Doubling" : short_number(speed, most_digits) + " /s",
            colour::text, Font::text, {0, 1});
  draw_text(left + px(0, 1), "step " + short_number(status.step, 4), colour::muted, Font::small);
  tooltip("Each step is " + with_commas(status.step) +
              (status.step == 1 ? " generation." : " generations."),
          unlimited ? "The step keeps doubling" : with_commas(speed) + " a second");
}

void speed(Session& session, bool narrow) {
  const double now = session.speed();
  const Speeds speeds(leaps(*session.status));
  const auto last = static_cast<float>(speeds.last());
  if (!narrow) {
    text("Speed", colour::muted);
    ImGui::SameLine();
  }
  float position = static_cast<float>(speeds.index_of(now)) / last;
  if (track("speed", position, px(narrow ? 64 : 104))) {
    const double chosen = speeds.at(static_cast<int>(std::lround(position * last)));
    if (chosen != now) session.post(command::SetSpeed{chosen});
  }
  tooltip("Generations a second.", "Speed  (+ and -)");
  ImGui::SameLine();
  speed_label(session);
}

}  // namespace

void transport(Session& session) {
  const Rect area = session.layout.transport;
  begin_region("transport", area, px(12, 9),
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 7));
  action_button(session, "Reset", icon::reset);
  ImGui::SameLine(0, px(2));
  action_button(session, "Back a generation", icon::back);
  ImGui::SameLine(0, px(4));
  run_button(session);
  ImGui::SameLine(0, px(4));
  action_button(session, "Next generation", icon::forward);
  ImGui::SameLine(0, px(2));
  action_button(session, "Next step", icon::leap);
  ImGui::SameLine(0, px(2));
  step_size(session);

  ImGui::SameLine(0, px(22));
  const bool narrow = area.width - ImGui::GetCursorPosX() < px(410);
  const float speed_start =
      std::max(area.width - px(narrow ? 160 : 250), ImGui::GetCursorPosX() + px(100));
  timeline(session, speed_start - ImGui::GetCursorPosX() - px(12));
  ImGui::SameLine(speed_start);
  speed(session, narrow);
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace warplife::panels
