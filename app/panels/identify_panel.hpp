#pragma once

#include <functional>

#include "app/session/session.hpp"

namespace warplife::panels {

std::function<void(Session&)> identify_panel();

}  // namespace warplife::panels
