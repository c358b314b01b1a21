// Keys in a panel whose text field has the keyboard, where the table of actions does not see them.
// Both are about the last item.
#pragma once

#include "app/session/session.hpp"

namespace warplife::panels {

bool left_by_escape();  // Esc has just ended the typing.

// Performs PgUp, PgDn, and those of Ctrl's letters that a field of one line has no use for.
void pass_on_shortcuts(Session& session);

}  // namespace warplife::panels
