// Everything drawn with ImGui. Each part is a function from the session's state to commands.
#pragma once

#include <vector>

#include "app/session/session.hpp"
#include "core/base/job.hpp"

namespace warplife {

// The table of windows that open from the menus. A row gives its panel a menu item, a key and a
// line on the F1 sheet. `wake` asks for a frame, from any thread.
std::vector<Panel> make_panels(const Poke& wake = [] {});

// One frame of all of it, `seconds` after the last.
void draw_panels(Session& session, double seconds);

}  // namespace warplife
