// What the window says to the user: toasts, long work, the first-run hint, and modal questions.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/panels/panels.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"

namespace warplife {
namespace {

using namespace ui;

// Cards stack upward from the bottom of the board.
class Stack {
 public:
  explicit Stack(Rect board) : place_(panels::point_in(board, 0.5F, 1) - px(0, 12)) {}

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
  wrapped(shown.toast.text);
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
  text(shortened(busy.text, px(280)));
  ImGui::Dummy(px(280, 4));
  draw_bar({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, busy.fraction.value_or(0),
           colour::accent);
  ImGui::EndGroup();
  ImGui::SameLine(0, px(14));
  if (ImGui::Button("Cancel")) session.post(command::Cancel{});
  stack.end();
}

void recording_card(Stack& stack, Session& session) {
  stack.begin("recording");
  ImGui::AlignTextToFramePadding();
  text("●", colour::error);
  ImGui::SameLine();
  const int frames = session.recording->frames;
  text("Recording: " + std::to_string(frames) + (frames == 1 ? " frame" : " frames"));
  ImGui::SameLine(px(200));
  if (primary_button("Stop and save")) session.recording.reset();
  stack.end();
}

void welcome_card(Stack& stack, Session& session) {
  stack.begin("welcome");
  heading("Welcome to warplife");
  wrapped(
      "Drag to draw, scroll to zoom, and press Enter to pause. Click an engine on the right to "
      "switch to it while the board runs.",
      colour::muted);
  if (primary_button("Got it")) session.settings.welcomed = true;
  ImGui::SameLine();
  if (ImGui::Button("Show all keys  (F1)")) {
    session.settings.welcomed = true;
    find_panel(session, "Keys and mouse").open = true;
  }
  stack.end();
}

void choose(Session& session, size_t choice) {
  const Prompt prompt = std::move(session.prompts.front());
  session.prompts.pop_front();
  if (!session.prompts.empty()) session.prompts.front().frames_shown = 0;
  const Reply& reply = prompt.choices[choice].reply;
  if (reply) attempt(session, [&] { reply(session, prompt.field.value_or("")); });
}

// Returns the choice that the user made, if any.
std::optional<size_t> prompt_contents(Prompt& prompt) {
  const float width = px(460);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  if (!prompt.title.empty()) text(prompt.title, colour::text, Font::title);
  text(prompt.text, prompt.title.empty() ? colour::text : colour::muted);
  ImGui::PopTextWrapPos();
  if (prompt.frames_shown == 0) log_line("Asking: " + prompt.title + " " + prompt.text);

  std::optional<size_t> chosen;
  if (prompt.field) {
    if (prompt.frames_shown == 0) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputText(
            "##field", &*prompt.field,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
      chosen = 0;
    }
  }
  ++prompt.frames_shown;
  ImGui::Dummy({width, px(2)});
  for (size_t index = 0; index < prompt.choices.size(); ++index) {
    const std::string& label = prompt.choices[index].label;
    const ImVec2 size(std::max(px(88), text_size(label, Font::bold).x + px(28)), px(30));
    if (index > 0) ImGui::SameLine();
    if (index == 0 ? primary_button(label.c_str(), size) : ImGui::Button(label.c_str(), size)) {
      chosen = index;
    }
  }
  return chosen;
}

}  // namespace

void panels::messages(Session& session, double seconds) {
  constexpr double busy_delay = 0.4;  // Shorter work would only flicker.
  Stack stack(session.layout.board);
  if (!session.settings.welcomed && std::ranges::none_of(session.panels, &Panel::open)) {
    welcome_card(stack, session);
  }
  if (session.recording) recording_card(stack, session);
  const std::optional<Busy>& busy = session.status->busy;
  session.busy_seconds = busy ? session.busy_seconds + seconds : 0;
  if (session.busy_seconds > busy_delay) busy_card(stack, session, *busy);
  for (ShownToast& shown : session.toasts) toast_card(stack, shown, seconds);
  std::erase_if(session.toasts, [](const ShownToast& shown) { return shown.seconds_left <= 0; });
}

void panels::prompt(Session& session) {
  if (!session.prompts.empty() && !ImGui::IsPopupOpen("prompt")) ImGui::OpenPopup("prompt");
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.6F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(22, 20));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 10));
  if (ImGui::BeginPopupModal("prompt", nullptr,
                             ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize)) {
    if (!session.prompts.empty()) {
      if (const auto chosen = prompt_contents(session.prompts.front())) choose(session, *chosen);
    }
    if (session.prompts.empty()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

void answer_prompt_with_key(Session& session, std::string_view key) {
  const Prompt& prompt = session.prompts.front();
  // A field takes Enter itself, once it has read the characters that came with it.
  if (key == "Enter" && !ImGui::GetIO().WantTextInput) {
    choose(session, 0);
  } else if (key == "Esc" && !prompt.choices.back().reply) {
    choose(session, prompt.choices.size() - 1);
  }
}

}  // namespace warplife
