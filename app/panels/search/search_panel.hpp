#pragma once

#include <functional>

#include "app/session/session.hpp"
#include "core/base/job.hpp"

namespace warplife::panels {

inline constexpr const char* search_title = "Search soups";

// Its search goes on while it is closed. `wake` asks for a frame, from any thread.
std::function<void(Session&)> search_panel(Poke wake);

}  // namespace warplife::panels
