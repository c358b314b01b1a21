// The state that tools draw in, under a rule with more than two.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// Takes up the pencil, if the tool in hand cannot draw in it.
void choose_state(Session& session, int state);

// Round and round, past state 0.
void change_state(Session& session, int by);

void pick_state_at(Session& session, const Place& cell);

// For when the rule has changed.
void keep_state_in_rule(Session& session);

// As the user sees it, which is what counts while the board runs. Zoomed out they see no one cell,
// and where states share a colour they cannot tell.
bool shown_in_state(const Status& status, const Place& cell, int state);

}  // namespace warplife
