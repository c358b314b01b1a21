// Small boards on which a kernel's usual mistakes show: at the border, at the seams between its
// tiles, in a halo that is too thin, in the last word of a row, and in a launch that is cut short.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/life/engine_info.hpp"
#include "core/life/launch_shape.hpp"

namespace warplife::measure {

// What an engine got wrong on one of them.
struct Flaw {
  BoardSpec board;
  int generations = 0;
  int64_t wrong_cells = 0;
  Point first;  // In reading order.

  // The board, or if that is too large to show, the part of it around the first wrong cell.
  Rect shown;
  Bitmap expected;
  Bitmap actual;
};

// With `board`'s rule and every kind of edge, its own first. Those easiest to read come first.
std::vector<BoardSpec> test_boards(const LaunchShape& shape, const BoardSpec& board);

// Runs a soup for one generation, for two, for a whole launch, and for one more than that.
std::optional<Flaw> find_flaw(const EngineInfo& info, const BoardSpec& board);

// "on a 100x45 board with dead edges, 12 cells are wrong after 4 generations, from column ..."
std::string describe(const Flaw& flaw);

}  // namespace warplife::measure
