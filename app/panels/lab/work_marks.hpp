// The running engine's work, drawn on the board: its blocks and warps, and one warp's load.
#pragma once

#include <span>

#include "app/session/work.hpp"
#include "app/ui/theme.hpp"

namespace warplife::panels {

namespace work_colour {
inline constexpr ImU32 block = ui::rgb(0x5B9DFF);
inline constexpr ImU32 warp = ui::rgb(0xD38BFF);
inline constexpr ImU32 thread = ui::rgb(0xFFFFFF);
inline constexpr ImU32 halo = ui::rgb(0xA6E86B);
inline constexpr ImU32 used = ui::rgb(0xFFD84D);
inline constexpr ImU32 wasted = ui::rgb(0xF2506A);
}  // namespace work_colour

// As this camera sees it, and only within `parts` of its viewport.
void mark_work(const PointedWork& work, const render::Camera& camera, std::span<const Rect> parts);

}  // namespace warplife::panels
