#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <optional>
#include <string>
#include <utility>

#include "app/panels/field_keys.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/fonts.hpp"
#include "core/base/error.hpp"

namespace warplife::panels {

// Explains a mistake as it is typed, and returns the value on Enter if there is none.
template <typename Parse>
auto parsed_field(const char* label, Field& field, const std::string& setting, Parse parse) {
  using namespace ui;
  if (field.setting != setting) field = {setting, setting};
  field_label(label);
  ask_for_glyphs(field.text);
  ImGui::PushID(label);
  const bool entered =
      ImGui::InputText("##field", &field.text,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const ImGuiID id = field_id();
  ImGui::PopID();

  std::optional<decltype(parse(field.text))> value;
  // Not in every frame: the text may name a rule file that takes seconds to compile. Enter reads
  // that afresh.
  const bool changed = field.text != setting;
  if (std::exchange(field.checked, field.text) != field.text || entered) {
    field.mistake.clear();
    try {
      if (changed || entered) value = parse(field.text);
    } catch (const Error& error) {
      field.mistake = error.what();
      if (entered) keep_keyboard(id);
    }
  }
  if (!field.mistake.empty()) {
    paragraph(field.mistake, colour::error, Font::small);
  } else if (changed && !entered) {
    text("Press Enter in the field to apply it.", colour::muted, Font::small);
  }
  if (!entered || !value) return decltype(value){};
  field.text = setting;  // Until the board has changed, which it may refuse to.
  return value;
}

}  // namespace warplife::panels
