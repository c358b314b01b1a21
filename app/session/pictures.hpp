// Asking for a picture or an animation. The window's Capture then takes it.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

inline constexpr const char* record_panel_title = "Record generations";

// Asks for a path that ends in the extension of `suggestion`, and that can be written.
void choose_picture_file(Session& session, std::string title, const std::string& suggestion,
                         Reply reply);

// Each asks for a file first.
void save_picture(Session& session);
void record_view(Session& session);
void record_selection(Session& session);

Reply starts_filming(const Pattern& pattern, const RecordingOptions& options);  // Given a path.

// Takes the board as it is now, or only a part to run alone, and then asks for a file.
void record_generations(Session& session, const RecordingOptions& options,
                        std::string_view extension, const std::optional<Box>& part);

}  // namespace warplife
