// Answering the first of the session's prompts.
#pragma once

#include <string_view>

#include "app/session/session.hpp"

namespace warplife {

// If the reply throws, a prompt with a field stays and shows why; any other leaves a toast.
void answer_prompt(Session& session, size_t choice);

// Enter takes the highlighted choice, the arrows and Tab move the highlight, and Esc backs out.
void press_key_in_prompt(Session& session, std::string_view key);

}  // namespace warplife
