// The kernel lab's panels. They only show what core/measure has found.
#pragma once

#include <functional>

#include "app/session/session.hpp"

namespace warplife::panels {

std::function<void(Session&)> race_panel();
std::function<void(Session&)> sweep_panel();
std::function<void(Session&)> why_panel();
std::function<void(Session&)> work_panel();

}  // namespace warplife::panels
