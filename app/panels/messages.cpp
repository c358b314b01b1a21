// What the window says to the user: toasts, long waits and the first-run hint.
#include <imgui.h>

#include <algorithm>
#include <filesystem>

#include "app/panels/parts.hpp"
#include "app/session/first_launch.hpp"
#include "app/ui/charts.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Cards stack upward from the bottom of the board.
class Stack {
 public:
  explicit Stack(Rect board) : place_(point_in(board, 0.5F, 1) - px(0, 12)) {
    place_.x = std::max(place_.x, px(230));  // A narrow board must not push a card off the left.
  }

  void begin(const std::string& id) const {
    begin_card(id.c_str(), place_, {0.5F, 1}, px(14, 10));
    stay_in_front();
  }

  void end() {
    place_.y -= ImGui::GetWindowHeight() + px(6);
    ImGui::End();
  }

 private:
  ImVec2 place_;
};

void wrapped(std::string_view words, ImU32 ink = colour::text) {
  ImGui::PushTextWrapPos(px(430));
  text(words, ink);
  ImGui::PopTextWrapPos();
}

void toast_card(Stack& stack, ShownToast& shown, double seconds) {
  const Severity severity = shown.toast.severity;
  stack.begin("toast" + std::to_string(std::hash<std::string>{}(shown.toast.text)));
  ImGui::GetWindowDrawList()->AddCircleFilled(ImGui::GetCursorScreenPos() + px(3, 8), px(4),
                                              severity == Severity::error     ? colour::error
                                              : severity == Severity::warning ? colour::warning
                                                                              : colour::accent);
  ImGui::SetCursorPosX(px(30));
  wrapped(fitted(shown.toast.text, px(400, 100)));
  if (!ImGui::IsWindowHovered()) {
    shown.seconds_left -= seconds;
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    shown.seconds_left = 0;
  }
  stack.end();
}

void busy_card(Stack& stack, Session& session, const Busy& busy) {
  stack.begin("busy");
  ImGui::BeginGroup();
  const size_t line_end = busy.text.find('\n');  // Advice may follow.
  text(shortened(busy.text.substr(0, line_end), px(280)));
  ImGui::Dummy(px(280, 4));
  draw_bar(last_item(), busy.fraction.value_or(0), colour::accent);
  if (line_end != std::string::npos) text(busy.text.substr(line_end + 1), colour::muted);
  if (session.status->save_waits) {
    text("The save waits for this. Cancel saves now.", colour::warning);
  }
  ImGui::EndGroup();
  ImGui::SameLine(0, px(14));
  if (ImGui::Button("Cancel")) session.post(command::Cancel{});
  stack.end();
}

void paste_card(Stack& stack, Session& session) {
  stack.begin("paste");
  ImGui::AlignTextToFramePadding();
  text(paste_wait_text);
  ImGui::SameLine(0, px(14));
  if (ImGui::Button("Cancel")) session.paste_wait = PasteWait::cancelled;
  stack.end();
}

void recording_card(Stack& stack, Session& session) {
  stack.begin("recording");
  ImGui::AlignTextToFramePadding();
  text("●", colour::error);
  ImGui::SameLine();
  text("Recording: " + counted(session.recording->frames, "frame"));
  ImGui::SameLine(px(200));
  if (primary_button("Stop and save")) session.recording.reset();
  stack.end();
}

void filming_card(Stack& stack, Session& session) {
  stack.begin("filming");
  ImGui::BeginGroup();
  text(shortened("Recording " + std::filesystem::path(session.filming->path).filename().string(),
                 px(280)));
  ImGui::Dummy(px(280, 4));
  draw_bar(last_item(), session.filming->done, colour::accent);
  if (session.quitting) text("Quitting waits for this. Cancel quits now.", colour::warning);
  ImGui::EndGroup();
  ImGui::SameLine(0, px(14));
  if (ImGui::Button("Cancel")) session.filming->cancelled = true;
  stack.end();
}

void welcome_card(Stack& stack, Session& session) {
  stack.begin("welcome");
  heading("Welcome to warplife");
  wrapped(std::string("Drag to draw, scroll to zoom, and press Enter to ") +
              (session.status->running ? "pause" : "run") +
              ". Each engine on the right computes the same cells in its own way.",
          colour::muted);
  // At a speed that all can keep, no engine looks any different.
  if (can_show_off(*session.status)) {
    if (primary_button("See how much they differ")) show_off(session);
    ImGui::SameLine();
  }
  if (ImGui::Button("Got it")) session.settings.welcomed = true;
  ImGui::SameLine();
  if (ImGui::Button("Show all keys  (F1)")) {
    session.settings.welcomed = true;
    find_panel(session, "Keys and mouse").open = true;
  }
  stack.end();
}

}  // namespace

void messages(Session& session, double seconds) {
  constexpr double busy_delay = 0.4;  // Shorter work would only flicker.
  Stack stack(session.layout.board);
  const bool crowded =
      session.side.drawer_open || std::ranges::any_of(session.panels, &Panel::open);
  if (!session.settings.welcomed && !crowded) welcome_card(stack, session);
  if (session.recording) recording_card(stack, session);
  if (session.filming) filming_card(stack, session);
  const std::optional<Busy>& busy = session.status->busy;
  session.busy_seconds = busy ? session.busy_seconds + seconds : 0;
  if (session.busy_seconds > busy_delay) busy_card(stack, session, *busy);
  if (session.paste_wait == PasteWait::overdue) paste_card(stack, session);
  for (ShownToast& shown : session.toasts) toast_card(stack, shown, seconds);
  std::erase_if(session.toasts, [](const ShownToast& shown) { return shown.seconds_left <= 0; });
}

}  // namespace warplife::panels
