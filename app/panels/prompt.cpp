// Modal questions.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/panels/panels.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/fonts.hpp"

namespace warplife {
namespace {

using namespace ui;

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
    ask_for_glyphs(*prompt.field);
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
