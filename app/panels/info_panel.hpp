// The pattern's name, author and comments, to edit.
#pragma once

#include "app/session/session.hpp"

namespace warplife::panels {

inline constexpr const char* info_title = "Pattern info";

std::function<void(Session&)> info_panel();

}  // namespace warplife::panels
