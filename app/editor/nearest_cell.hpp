#pragma once

#include <optional>

#include "core/life/cells.hpp"

namespace warplife {

// A live cell near `aim`, and that very cell if it is alive. None if all are dead. It closes in
// through ever finer views, so it costs by the frame's levels and not by its cells.
std::optional<Place> live_cell_near(const Cells& cells, const Place& aim);

}  // namespace warplife
