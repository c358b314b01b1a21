// Asking for a picture or an animation. The window's Capture then takes it.
#pragma once

#include <limits>

#include "app/session/session.hpp"

namespace warplife {

inline constexpr const char* record_panel_title = "Record generations";

// Of the ReadArea whose answer goes to Session::filming_request.
inline constexpr uint64_t filming_ticket = std::numeric_limits<uint64_t>::max() / 2;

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
