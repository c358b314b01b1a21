// Opening the library's patterns, and choosing its folder.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

inline constexpr const char* library_title = "Pattern library";

// Replaces the board, as any other open does.
void open_item(Session& session, const Shelf::Item& item);

// The nearest after or before the chosen one that is not known to be refused.
void open_neighbour(Session& session, bool forward);

void browse_folder(Session& session, const std::string& path);  // Opens the library there.
void choose_folder(Session& session);

}  // namespace warplife
