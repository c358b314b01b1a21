// What keys do to the selection, or to a paste while one floats. Each may throw Error.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

void nudge_selection(Session& session, Point by);
void advance_selection(Session& session);
void grow_selection(Session& session);
void select_all(Session& session);  // The live cells' bounds.
void fit_selection(Session& session);

// Call once a frame. When the simulation has `caught_up` with all the commands so far, the editor
// takes what they did to the selection; and the simulation is told what the user did to it.
void keep_selection_in_step(Session& session, bool caught_up);

}  // namespace warplife
