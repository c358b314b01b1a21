// Saving the board, and quitting without losing an edit.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

void save(Session& session);
void save_as(Session& session);

void request_quit(Session& session);
// Call with each new status. After request_quit it ends long work, so that what waits behind that
// is done, and has any recording written. Then it quits, or asks about unsaved edits.
void carry_on_quitting(Session& session, uint64_t last_command_posted);

}  // namespace warplife
