// The user's own kernels: which files are watched, and what the compiler and the checks said.
#pragma once

#include "app/session/session.hpp"

namespace warplife::panels {

inline constexpr const char* kernels_title = "Your kernels";

void kernels_panel(Session& session);

}  // namespace warplife::panels
