// What becomes of the simulation's one-off messages: toasts, questions and cells that were read.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

void receive(Session& session, const Notice& notice);

}  // namespace warplife
