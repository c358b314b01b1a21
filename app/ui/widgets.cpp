#include "app/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "app/ui/fonts.hpp"
#include "app/ui/unicode.hpp"

namespace warplife::ui {
namespace {

bool coloured_button(const char* label, ImVec2 size, ImU32 ground, ImU32 hovered, ImU32 ink) {
  ImGui::PushStyleColor(ImGuiCol_Button, ground);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  const bool pressed = ImGui::Button(label, size);
  ImGui::PopStyleColor(3);
  return pressed;
}

}  // namespace

void text(std::string_view words, ImU32 ink, Font font) {
  const UseFont use(font);
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  ImGui::TextUnformatted(drawable(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 ink, Font font) {
  ImGui::PushTextWrapPos(0);
  text(words, ink, font);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) { text(words, colour::text, Font::bold); }

void aside(std::string_view words, ImU32 ink) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  draw_text({right, middle}, words, ink, Font::small, {1, 0.5F});
}

void field_label(std::string_view words) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(words, colour::muted);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + px(68));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

void tooltip(std::string_view words, std::string_view title) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  show_tooltip(words, title);
}

void show_tooltip(std::string_view words, std::string_view title) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 8));
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(330));
  if (!title.empty()) heading(title);
  if (!words.empty()) text(words, title.empty() ? colour::text : colour::muted);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

ImVec2 text_size(std::string_view words, Font font) {
  const UseFont use(font);
  return ImGui::CalcTextSize(drawable(words).c_str());
}

void draw_text(ImVec2 place, std::string_view words, ImU32 ink, Font font, ImVec2 pivot) {
  const ImVec2 size = text_size(words, font);
  const UseFont use(font);
  ImGui::GetWindowDrawList()->AddText(
      {std::round(place.x - size.x * pivot.x), std::round(place.y - size.y * pivot.y)},
      ImGui::GetColorU32(ink), drawable(words).c_str());
}

std::string shortened(std::string_view words, float width, Font font) {
  if (text_size(words, font).x <= width) return std::string(words);
  const float room = width - text_size("…", font).x;
  constexpr size_t most_bytes = 2048;
  const auto lengths = std::views::iota(size_t{1}, std::min(words.size(), most_bytes) + 1);
  const auto too_long = std::ranges::partition_point(lengths, [&](size_t length) {
    return text_size(first_bytes(words, length), font).x <= room;
  });
  return std::string(first_bytes(words, too_long - lengths.begin())) + "…";
}

std::string fitted(std::string_view words, ImVec2 room, Font font) {
  constexpr size_t most_bytes = 1000;
  constexpr size_t least_bytes = 60;
  const UseFont use(font);
  for (size_t bytes = most_bytes;; bytes -= bytes / 8) {
    std::string kept = abridged(words, bytes);
    const float height = ImGui::CalcTextSize(kept.c_str(), nullptr, false, room.x).y;
    if (height <= room.y || bytes <= least_bytes) return kept;
  }
}

void show_caret() {
  if (ImGuiInputTextState* field = ImGui::GetInputTextState(ImGui::GetItemID())) {
    field->CursorFollow = true;
  }
}

bool primary_button(const char* label, ImVec2 size) {
  const UseFont use(Font::bold);
  return coloured_button(label, size, colour::accent, rgb(0x62E3CC), colour::well);
}

bool toggle_button(const char* label, bool on, ImVec2 size) {
  if (!on) return coloured_button(label, size, colour::raised, colour::hovered, colour::muted);
  return coloured_button(label, size, faded(colour::accent, 0.2F), faded(colour::accent, 0.28F),
                         colour::accent);
}

bool icon_button(const char* id, Icon icon, bool on, float side) {
  ImGui::PushID(id);
  const bool pressed =
      coloured_button("##icon", px(side, side), on ? faded(colour::accent, 0.2F) : 0,
                      on ? faded(colour::accent, 0.28F) : colour::hovered, colour::text);
  ImGui::PopID();
  draw_icon(icon, (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F,
            ImGui::GetColorU32(on ? colour::accent : colour::text));
  return pressed;
}

bool named_choice(int index, std::string_view name, bool chosen, float width) {
  const ImVec2 place = ImGui::GetCursorScreenPos();
  ImGui::PushID(index);
  const bool pressed = ImGui::Selectable("##name", chosen, 0, {width, 0});
  ImGui::PopID();
  draw_text(place, name, colour::text);
  return pressed;
}

bool name_picker(const char* id, size_t count, const std::function<std::string(size_t)>& name_of,
                 size_t& chosen, float width) {
  const size_t before = chosen;
  const ImVec2 label = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  ImGui::SetNextItemWidth(width);
  if (ImGui::BeginCombo(id, "", ImGuiComboFlags_HeightLarge)) {
    for (size_t index = 0; index < count; ++index) {
      if (named_choice(index, name_of(index), index == before)) chosen = index;
    }
    ImGui::EndCombo();
  }
  draw_text(label, shortened(name_of(chosen), width - px(40)), colour::text);
  return chosen != before;
}

bool segmented(const char* id, std::span<const std::string_view> labels, int& chosen, float width) {
  const int count = static_cast<int>(labels.size());
  const float gap = px(2);
  const float each = ((width > 0 ? width : ImGui::GetContentRegionAvail().x) + gap) / count;
  const int before = chosen;
  ImGui::PushID(id);
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int index = 0; index < count; ++index) {
    if (index > 0) ImGui::SameLine(0, gap);
    const ImVec2 size(std::round(each * (index + 1)) - std::round(each * index) - gap, 0);
    if (toggle_button(std::string(labels[index]).c_str(), index == before, size)) chosen = index;
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  ImGui::PopID();
  return chosen != before;
}

bool track(const char* id, float& position, float width) {
  const float knob = px(6);
  ImGui::InvisibleButton(id, {std::max(width, 3 * knob), ImGui::GetFrameHeight()});
  const float left = ImGui::GetItemRectMin().x + knob;
  const float right = ImGui::GetItemRectMax().x - knob;
  const float middle = std::round((ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2);
  const bool held = ImGui::IsItemActive();
  if (held) position = std::clamp((ImGui::GetMousePos().x - left) / (right - left), 0.0F, 1.0F);

  const float at = std::lerp(left, right, position);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const auto rail = [&](float end, ImU32 ink) {
    draw.AddRectFilled({left, middle - px(2)}, {end, middle + px(2)}, ImGui::GetColorU32(ink),
                       px(2));
  };
  rail(right, colour::hovered);
  rail(at, colour::accent);
  draw.AddCircleFilled({at, middle}, held || ImGui::IsItemHovered() ? knob + px(1) : knob,
                       ImGui::GetColorU32(colour::text));
  return held;
}

void stay_in_front() {
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  }
}

void begin_card(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 padding,
                ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
}

}  // namespace warplife::ui
