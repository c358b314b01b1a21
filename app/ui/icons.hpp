// Icons as outlines, which stay sharp at any scale.
#pragma once

#include <string_view>

struct ImVec2;

namespace warplife::ui {

// Strokes on a 16x16 grid, in the manner of an SVG path: "M x y" starts one and "x y" continues it;
// "Z" closes it, and "F" fills it, which needs a convex shape that runs clockwise.
using Icon = std::string_view;

namespace icon {
inline constexpr Icon play = "M 4 2 14 8 4 14 F";
inline constexpr Icon pause = "M 3 2 7 2 7 14 3 14 F M 9 2 13 2 13 14 9 14 F";
inline constexpr Icon forward = "M 3 3 10 8 3 13 F M 11 3 13 3 13 13 11 13 F";
inline constexpr Icon back = "M 13 3 13 13 6 8 F M 3 3 5 3 5 13 3 13 F";
inline constexpr Icon leap = "M 1 3 8 8 1 13 F M 8 3 15 8 8 13 F";
inline constexpr Icon reset =
    "M 2.5 6 4.1 3.9 6 2.8 8 2.5 10.1 2.9 11.9 4.1 13.1 5.9 13.5 8 13.1 10.1 11.9 11.9 10.1 13.1 8 "
    "13.5 5.9 13.1 4.1 11.9 3 10.3 M 2 2 2 6.5 6.5 6.5";
inline constexpr Icon undo =
    "M 6 2.5 2 6.5 6 10.5 M 2 6.5 10.5 6.5 13 7.5 14 10 13 12.5 10.5 13.5 8 13.5";
inline constexpr Icon redo =
    "M 10 2.5 14 6.5 10 10.5 M 14 6.5 5.5 6.5 3 7.5 2 10 3 12.5 5.5 13.5 8 13.5";
inline constexpr Icon down = "M 4 6 8 10 12 6";
inline constexpr Icon fit = "M 2 6 2 2 6 2 M 10 2 14 2 14 6 M 14 10 14 14 10 14 M 6 14 2 14 2 10";
inline constexpr Icon follow =
    "M 8 3 11.5 4.5 13 8 11.5 11.5 8 13 4.5 11.5 3 8 4.5 4.5 Z M 8 0 8 3 M 8 13 8 16 M 0 8 3 8 M "
    "13 8 16 8 M 6 6 10 6 10 10 6 10 F";
inline constexpr Icon clockwise =
    "M 2 8 9 8 9 15 2 15 Z M 6 3.5 9.5 3.5 12 4.5 13 7 M 10 7 16 7 13 11.5 F";
inline constexpr Icon anticlockwise =
    "M 7 8 14 8 14 15 7 15 Z M 10 3.5 6.5 3.5 4 4.5 3 7 M 0 7 6 7 3 11.5 F";
inline constexpr Icon flip_x = "M 8 1 8 15 M 5.5 4 5.5 12 0.5 8 F M 10.5 4 15.5 8 10.5 12 F";
inline constexpr Icon flip_y = "M 1 8 15 8 M 4 5.5 8 0.5 12 5.5 F M 4 10.5 12 10.5 8 15.5 F";
inline constexpr Icon library =
    "M 6 1 10 1 10 5 6 5 F M 11 6 15 6 15 10 11 10 F M 1 11 5 11 5 15 1 15 F "
    "M 6 11 10 11 10 15 6 15 F M 11 11 15 11 15 15 11 15 F";
}  // namespace icon

// Into the current ImGui window, in an ImU32 colour.
void draw_icon(Icon icon, ImVec2 centre, unsigned ink);

}  // namespace warplife::ui
