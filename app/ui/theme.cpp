#include "app/ui/theme.hpp"

#include <array>
#include <cmath>
#include <initializer_list>

#include "app/ui/fonts.hpp"

namespace warplife::ui {
namespace {

float screen_scale = 1;

void set_colours(ImGuiStyle& style) {
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(colour::text, {ImGuiCol_Text});
  set(colour::muted, {ImGuiCol_TextDisabled});
  set(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_PopupBg});
  set(rgb(0x181D29), {ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_Tab,
          ImGuiCol_ResizeGrip, ImGuiCol_TableRowBg});
  set(colour::line,
      {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(colour::raised,
      {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(colour::hovered,
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
       ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_TabActive, ImGuiCol_ScrollbarGrab});
  set(colour::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive,
                      ImGuiCol_ResizeGripHovered, ImGuiCol_SeparatorHovered});
  set(faded(colour::accent, 0.16F), {ImGuiCol_Header});
  set(faded(colour::accent, 0.32F),
      {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  set(colour::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                       ImGuiCol_PlotHistogram, ImGuiCol_PlotLines, ImGuiCol_ResizeGripActive});
  set(rgb(0xFFFFFF, 0.025F), {ImGuiCol_TableRowBgAlt});
  set(rgb(0x000000, 0.55F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImU32 colour::series(size_t index) {
  constexpr std::array<uint32_t, 12> hues = {0xF0A35E, 0xF5D76E, 0xC792EA, 0xFF7B9C,
                                             0x8C9EFF, 0x5AB4FF, 0xB5E36B, 0x6FE3FF,
                                             0x35D0B5, 0xFFFFFF, 0xD9A38F, 0x9FB0C3};
  return rgb(hues[index % hues.size()]);
}

void apply_theme(float scale) {
  screen_scale = scale;
  load_fonts();
  ImGuiStyle& style = ImGui::GetStyle();
  set_colours(style);
  style.WindowPadding = px(14, 12);
  style.FramePadding = px(8, 5);
  style.ItemSpacing = px(8, 6);
  style.ItemInnerSpacing = px(6, 4);
  style.CellPadding = px(6, 3);
  style.IndentSpacing = px(16);
  style.ScrollbarSize = px(10);
  style.GrabMinSize = px(10);
  style.WindowRounding = style.PopupRounding = px(8);
  style.ChildRounding = style.FrameRounding = style.TabRounding = px(5);
  style.GrabRounding = style.ScrollbarRounding = px(4);
  style.WindowBorderSize = style.PopupBorderSize = style.ChildBorderSize = 1;
  style.WindowMinSize = {1, 1};
  style.WindowMenuButtonPosition = ImGuiDir_None;
  style.DisabledAlpha = 0.4F;
}

float px(float length) { return std::round(length * screen_scale); }

ImVec2 px(float x, float y) { return {px(x), px(y)}; }

UseFont::UseFont(Font font) {
  ImFont* face = ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(face, face->LegacySize);
#else
  ImGui::PushFont(face);
#endif
}

}  // namespace warplife::ui
