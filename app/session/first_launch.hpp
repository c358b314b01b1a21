// What a newcomer is offered, to feel what the engines' figures mean.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// Only for a soup that nobody has worked on, and that the slowest engine can keep moving.
bool can_show_off(const Status& status);

// Burns the whole soup down from its start on the baseline engine, flat out, and invites a switch.
void show_off(Session& session);

}  // namespace warplife
