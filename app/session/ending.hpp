// What the window says and does when a board has died, frozen or begun to repeat.
#pragma once

#include <string>
#include <string_view>

#include "app/session/session.hpp"

namespace warplife {

inline constexpr std::string_view go_to_ending_label = "Go to where it ended";

std::string ending_text(const Ending& ending);  // Such as "Period 2 since generation 1,103".

bool has_exact_ending(const Session& session);
void go_to_ending(Session& session);

// Does what Settings::at_end asks. Call it with each status that shows every command done.
void act_on_ending(Session& session, Instant now);

}  // namespace warplife
