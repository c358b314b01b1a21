// Everything drawn with ImGui. Each part is a function from the session's state to commands.
#pragma once

#include <vector>

#include "app/session/session.hpp"

namespace warplife {

// The table of windows that open from the menus. A row gives its panel a menu item, a key and a
// line on the F1 sheet.
std::vector<Panel> make_panels();

// One frame of all of it, `seconds` after the last.
void draw_panels(Session& session, double seconds);

}  // namespace warplife
