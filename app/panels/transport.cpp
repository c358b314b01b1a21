// The bar under the board: run and step, the timeline, and the speed.
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/session/actions.hpp"
#include "app/session/speed.hpp"
#include "core/base/units.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

void run_button(Session& session) {
  if (primary_button("##run", px(44, 30))) perform(session, find_action(session, "Run or pause"));
  draw_icon(session.status->running ? icon::pause : icon::play,
            (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F, colour::well);
  action_tooltip(session, "Run or pause");
}

void step_size(Session& session) {
  int64_t& step = session.settings.step;
  const std::string label = "+" + with_commas(step) + "###step";
  if (toggle_button(label.c_str(), false, {0, px(30)})) ImGui::OpenPopup("steps");
  tooltip("How many generations Tab goes forward, and Shift+B back.", "Step size");
  if (!ImGui::BeginPopup("steps")) return;
  for (const int64_t size : {2, 4, 10, 30, 100, 1'000, 10'000, 1'000'000}) {
    if (ImGui::Selectable(with_commas(size).c_str(), size == step)) step = size;
  }
  ImGui::EndPopup();
}

void timeline(Session& session, float width) {
  const Status& status = *session.status;
  const HistoryStatus& history = status.history;
  const int64_t span = std::max(history.latest, status.generation) - history.earliest;
  const std::string last = with_commas(history.earliest + span);
  text(with_commas(history.earliest), colour::muted);
  const float labels = ImGui::GetItemRectSize().x + px(16) +
                       std::max(px(44), px(9) * static_cast<float>(last.size()));
  ImGui::SameLine();

  float position = span > 0 ? static_cast<double>(status.generation - history.earliest) / span : 0;
  if (track("timeline", position, width - labels)) {
    const int64_t generation =
        history.earliest + std::llround(static_cast<double>(position) * span);
    if (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0) {
      session.post(command::GoTo{generation});
    }
  }
  tooltip("Drag to rewind; Ctrl+G goes to any generation. Checkpoints and edits take " +
              format_bytes(history.bytes) + " of a budget of " + format_bytes(history.budget) + ".",
          "Timeline");
  ImGui::SameLine();
  text(last, colour::muted);
}

void speed(Session& session) {
  const double now = session.status->speed;
  constexpr float last = speeds.size() - 1;
  text("Speed", colour::muted);
  ImGui::SameLine();
  float position = static_cast<float>(speed_index(now)) / last;
  if (track("speed", position, px(104))) {
    const double chosen = speed_at(static_cast<int>(std::lround(position * last)));
    if (chosen != now) session.post(command::SetSpeed{chosen});
  }
  tooltip("Generations a second.", "Speed  (+ and -)");
  ImGui::SameLine();
  text(now == unlimited_speed ? "Unlimited" : with_commas(std::llround(now)) + " /s");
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
  const float speed_start = std::max(area.width - px(250), ImGui::GetCursorPosX() + px(160));
  timeline(session, speed_start - ImGui::GetCursorPosX() - px(12));
  ImGui::SameLine(speed_start);
  speed(session);
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace warplife::panels
