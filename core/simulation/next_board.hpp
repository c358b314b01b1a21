// The board that a command asks for, where it leaves something to the present one. The history
// logs the result, so a replay does not depend on the engine.
#pragma once

#include "core/history/timeline.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

SoupBoard refilled(const Timeline& timeline, Soup soup);

// Throws Error if open edges are to be closed round a pattern that no grid can hold.
BoardSpec reshaped(const World& world, const command::Reshape& change);

}  // namespace warplife
