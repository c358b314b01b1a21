// Asking for a picture or an animation. The window's Capture then takes it.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// Asks for a path that ends in the extension of `suggestion`, and that can be written.
void choose_picture_file(Session& session, std::string title, const std::string& suggestion,
                         Reply reply);

// Each asks for a file first.
void save_picture(Session& session);
void record_view(Session& session);
void record_selection(Session& session);

}  // namespace warplife
