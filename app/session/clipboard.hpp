// Cells that leave the board: for the clipboard, or carried under the pointer.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

void open_clipboard(Session& session);
void copy_selection(Session& session);
void paste_clipboard(Session& session);

// Asks for the cells of the selection that is being dragged, to show them on the way.
void request_carried_cells(Session& session);

}  // namespace warplife
