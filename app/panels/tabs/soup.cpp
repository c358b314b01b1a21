// The Soup tab: the size, symmetry, density and seed of random fills.
#include <imgui_stdlib.h>

#include <cmath>

#include "app/options/values.hpp"
#include "app/panels/field_keys.hpp"
#include "app/panels/parts.hpp"
#include "app/session/fills.hpp"
#include "app/ui/fonts.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// It changes no cell, so it needs no Enter: the buttons below take what is typed.
void soup_shape(Session& session) {
  Editor& editor = session.editor;
  Field& field = session.soup_field;
  const auto setting = [&] { return editor.soup_size ? format_size(*editor.soup_size) : ""; };
  if (field.setting != setting()) field = {setting(), setting()};
  const std::string unset =
      border(*session.status) ? "whole board" : format_size(session.status->soup_size);
  field_label("Size");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(96));
  ask_for_glyphs(field.text);
  const bool entered = ImGui::InputTextWithHint(
      "##soup", unset.c_str(), &field.text,
      ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  const ImGuiID id = field_id();
  tooltip("Such as 16x16. It goes in the middle of the board.", "The size of the next soup");
  ImGui::SameLine(0, px(4));
  symmetry_menu(editor.symmetry);
  try {
    const std::string_view typed = trimmed(field.text);
    editor.soup_size = typed.empty() ? std::nullopt : std::optional(parse_size(typed));
    field.setting = setting();
  } catch (const Error& error) {
    if (entered) keep_keyboard(id);
    paragraph(error.what(), colour::error, Font::small);
  }
}

void soup_fields(Soup& soup) {
  field_label("Density");
  float density = soup.density;
  if (track("density", density, ImGui::GetContentRegionAvail().x - px(44)))
    soup.density = std::round(density * 100) / 100.0;
  tooltip("For random fills and the spray.");
  ImGui::SameLine(0, px(4));
  text(std::to_string(std::lround(soup.density * 100)) + "%");
  field_label("Seed");
  ImGui::InputScalar("##seed", ImGuiDataType_U64, &soup.seed);
  tooltip("A seed gives the same soup on every engine and machine.");
}

void fill_buttons(Session& session) {
  field_label("Fill");
  const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x - px(2)) / 2), 0);
  if (ImGui::Button("This seed", size)) {
    attempt(session, [&] { fill_board(session, session.editor.soup.seed); });
  }
  tooltip("Starts again from a soup of this size, symmetry, density and seed.");
  ImGui::SameLine(0, px(2));
  labelled_action(session, "New soup", size);
}

}  // namespace

void symmetry_menu(Symmetry& symmetry) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (ImGui::BeginCombo("##symmetry", std::string(to_string(symmetry)).c_str(),
                        ImGuiComboFlags_HeightLargest)) {
    for (size_t index = 0; index < symmetry_names.size(); ++index) {
      const auto one = static_cast<Symmetry>(index);
      if (ImGui::Selectable(std::string(to_string(one)).c_str(), one == symmetry)) symmetry = one;
    }
    ImGui::EndCombo();
  }
  tooltip(
      "C1: none\nC2, C4: half or quarter turns\nD2, D4, D8: mirrors, upright (+) or diagonal (x)\n"
      "1, 2, 4: centred on a cell, an edge or a corner",
      "The soup's symmetry");
}

void soup_tab(Session& session) {
  soup_shape(session);
  soup_fields(session.editor.soup);
  fill_buttons(session);
}

}  // namespace warplife::panels
