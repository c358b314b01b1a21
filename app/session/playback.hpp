// How the board is run: at what speed, on which engine, by what step and to which generation.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

void change_speed(Session& session, int stops);

// To the next or the previous in the list, passing over those that cannot run this board.
void change_engine(Session& session, bool forward);

void ask_for_step(Session& session);
void ask_for_generation(Session& session);

}  // namespace warplife
