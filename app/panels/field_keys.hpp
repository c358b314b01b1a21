// Keys while a text field has the keyboard, where the table of actions does not see them.
#pragma once

#include <imgui.h>

#include "app/session/session.hpp"

namespace warplife::panels {

// These three are about the last item.
bool left_by_escape();  // Esc has just ended the typing.
ImGuiID field_id();
void pass_on_page_keys(Session& session);  // Performs PgUp and PgDn.

// Enter leaves a field. Call this in the same frame if its text was refused, or the next try would
// be typed at the board.
void keep_keyboard(ImGuiID field);

// Performs those of Ctrl's letters that no field has a use for. Call it after all the fields, so
// that what they have just taken comes first.
void pass_on_shortcuts(Session& session);

}  // namespace warplife::panels
