#pragma once

#include "tests/monkey/game.hpp"

namespace warplife::monkey {

// Waits for the simulation, and holds all that it shows against the model.
void check(Game& game);

// Counts which engine has the board, and how it came by it.
void note_engine(Game& game, const Status& status);

}  // namespace warplife::monkey
