// Modal questions.
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/panels/parts.hpp"
#include "app/session/prompts.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/fonts.hpp"

namespace warplife {
namespace {

using namespace ui;

std::string one_line(std::string words) {
  std::ranges::replace(words, '\n', ' ');
  return words;
}

// Returns whether the user pressed Enter in it.
bool prompt_field(Prompt& prompt, float width) {
  if (prompt.frames_shown == 0) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ask_for_glyphs(*prompt.field);
  const bool entered =
      ImGui::InputText("##field", &*prompt.field,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActivated()) show_caret();  // At the end, where a path has its file's name.
  return entered;
}

// Returns the choice that the user made, if any.
std::optional<size_t> prompt_contents(Prompt& prompt) {
  if (prompt.frames_shown == 0) {
    log_line(prompt.refusal.empty() ? "Asking: " + prompt.title + " " + prompt.text
                                    : "Refused: " + prompt.refusal);
  }
  const float width = px(460);
  // Whatever the texts hold, the buttons stay in the window.
  const ImVec2 room(width, std::min(ImGui::GetIO().DisplaySize.y / 4, px(160)));
  std::optional<size_t> chosen;
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  if (!prompt.title.empty()) {
    text(fitted(one_line(prompt.title), {width, px(44)}, Font::title), colour::text, Font::title);
  }
  text(fitted(prompt.text, room), prompt.title.empty() ? colour::text : colour::muted);
  if (prompt.field && prompt_field(prompt, width)) chosen = prompt.highlighted;
  if (!prompt.refusal.empty()) text(fitted(prompt.refusal, room), colour::error);
  ImGui::PopTextWrapPos();

  ++prompt.frames_shown;
  ImGui::Dummy({width, px(2)});
  for (size_t index = 0; index < prompt.choices.size(); ++index) {
    // A label may hold a file's name, which ImGui would cut at "##".
    const std::string label = shortened(one_line(prompt.choices[index].label), px(260), Font::bold);
    const bool highlighted = index == prompt.highlighted;
    const ImVec2 size(std::max(px(88), text_size(label, Font::bold).x + px(28)), px(30));
    if (index > 0) ImGui::SameLine();
    ImGui::PushID(static_cast<int>(index));
    if (highlighted ? primary_button("##choice", size) : ImGui::Button("##choice", size)) {
      chosen = index;
    }
    ImGui::PopID();
    draw_text(last_item().at(0.5F, 0.5F), label, highlighted ? colour::well : colour::text,
              highlighted ? Font::bold : Font::text, {0.5F, 0.5F});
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
      // ImGui would fade the shade in over frames that a sleeping window never draws.
      ImGui::GetCurrentContext()->DimBgRatio = 1;
      if (const auto chosen = prompt_contents(session.prompts.front())) {
        answer_prompt(session, *chosen);
      }
    }
    if (session.prompts.empty()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace warplife
