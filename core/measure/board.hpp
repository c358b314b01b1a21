// The board that engines are compared on, and the part of it that a scratch copy holds.
#pragma once

#include "core/life/world.hpp"

namespace warplife::measure {

// With open edges its size is that of the dense board that the world is on, or would need for its
// `live` cells. It has none if no dense board is that wide.
BoardSpec compared_board(const World& world, const Box& live);

// The board itself, or its squarest part of at most that many cells. Where the board's sides are
// powers of two, so are the part's.
Size part_of(Size board, int64_t cells);

Box middle_of(const Box& area, Size part);

}  // namespace warplife::measure
