// Asking for a picture or an animation. The window's Capture then takes it.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// Each asks for a file first.
void save_picture(Session& session);
void record_view(Session& session);
void record_selection(Session& session);

}  // namespace warplife
