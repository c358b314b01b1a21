// What kind of board a status is of, and so what it costs to read.
#pragma once

#include <optional>

#include "core/simulation/status.hpp"

namespace warplife {

// The board's rectangle, or none on the plane or a tube.
std::optional<Box> border(const Status& status);

// Of the engine that runs the board: as EngineInfo's.
bool is_dense(const Status& status);
bool leaps(const Status& status);

// About how many cells a read of `area` goes through, one by one. None in a tree.
Int cells_to_read(const Status& status, const Box& area);

}  // namespace warplife
