#pragma once

#include "tests/monkey/game.hpp"

namespace warplife::monkey {

// Posts a few random commands, and mostly does not wait for them.
void act(Game& game);

}  // namespace warplife::monkey
