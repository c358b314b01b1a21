#pragma once

#include <string>
#include <vector>

#include "app/options.hpp"
#include "core/life/world.hpp"

namespace warplife {

inline constexpr Size default_board_size{2048, 2048};

struct StartingBoard {
  Start start;
  std::vector<std::string> warnings;
};

// Reads FILE, if there is one, and lays the options over it. Throws Error for a file that cannot
// be read.
StartingBoard starting_board(const BoardOptions& options);

}  // namespace warplife
