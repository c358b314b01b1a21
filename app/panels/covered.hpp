#pragma once

#include <vector>

#include "app/session/session.hpp"

namespace warplife::panels {

// What this frame's cards and panels cover of the board. The inset, menus and tooltips are left
// out.
std::vector<Rect> covered_parts(const Session& session);

}  // namespace warplife::panels
