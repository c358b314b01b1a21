// Whether a board comes back to the very same cells, and after how few generations.
#pragma once

#include <optional>
#include <stop_token>

#include "core/ending/check.hpp"
#include "core/ending/replica.hpp"

namespace warplife {

// Runs the board on. If it is in a cycle already, and the effort is enough, that is found.
std::optional<Ending> find_cycle(Replica& board, const Effort& effort, const std::stop_token& stop);

// Whether the population keeps coming back, as that of ash and ships does. It runs the board on.
bool has_steady_population(Replica& board, const std::stop_token& stop);

}  // namespace warplife
