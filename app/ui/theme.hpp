// The window's colours, fonts and scale. ImGui works in framebuffer pixels here, so every length
// written in a panel goes through px().
#pragma once

#include <imgui.h>

#include <cstddef>
#include <cstdint>

namespace warplife::ui {

constexpr ImU32 rgb(uint32_t hex, float alpha = 1) {
  return IM_COL32(hex >> 16 & 255, hex >> 8 & 255, hex & 255, static_cast<int>(alpha * 255));
}

constexpr ImU32 faded(ImU32 colour, float alpha) {
  return (colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, static_cast<int>(alpha * 255));
}

namespace colour {
inline constexpr ImU32 panel = rgb(0x12161F);
inline constexpr ImU32 well = rgb(0x0C0F16);    // Behind charts and code.
inline constexpr ImU32 raised = rgb(0x1D2330);  // Fields and buttons.
inline constexpr ImU32 hovered = rgb(0x293145);
inline constexpr ImU32 line = rgb(0x272E3E);
inline constexpr ImU32 text = rgb(0xE4E8F1);
inline constexpr ImU32 muted = rgb(0x939DB3);
inline constexpr ImU32 faint = rgb(0x5C667C);
inline constexpr ImU32 accent = rgb(0x35D0B5);
inline constexpr ImU32 warning = rgb(0xFFC857);
inline constexpr ImU32 error = rgb(0xFF7B7B);
inline constexpr ImU32 gpu = accent;
inline constexpr ImU32 cpu = rgb(0xF0A35E);

// For the lines of a chart: twelve that differ, then the same again.
ImU32 series(size_t index);
}  // namespace colour

// `code` has digits of one width, so it also suits numbers that change.
enum class Font { text, bold, small, code, small_code, figure, title };

// Sets up the current ImGui context for a screen with `scale` pixels to one at 96 dpi.
void apply_theme(float scale);

// A length at 96 dpi in this screen's whole pixels.
float px(float length);
ImVec2 px(float x, float y);

// Text is in this font for as long as the object lives.
class UseFont {
 public:
  explicit UseFont(Font font);
  ~UseFont() { ImGui::PopFont(); }
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
};

}  // namespace warplife::ui

// In ImVec2's own namespace, where lookup finds them.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }
