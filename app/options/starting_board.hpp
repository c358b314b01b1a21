#pragma once

#include <string>
#include <vector>

#include "app/options/options.hpp"
#include "core/life/world.hpp"

namespace warplife {

inline constexpr Size default_board_size{2048, 2048};

struct StartingBoard {
  Start start;
  std::vector<std::string> warnings;
};

// Reads FILE, if there is one, and lays the options over it. Throws Error for a file that cannot
// be read, and UsageError if --rule names a rule that is not found.
StartingBoard starting_board(const BoardOptions& options);

// Readies the board for an engine that was asked for by name, as drop_marks_for does. No name is
// `auto`, which needs nothing.
void suit_engine(StartingBoard& board, const EngineTable& engines, const std::string& name);

}  // namespace warplife
