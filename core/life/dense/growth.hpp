// The geometry of `open` edges. Life spreads by at most one cell a generation, so a dead-edged
// board is exact for as many generations as there are empty cells between life and its border.
#pragma once

#include "core/base/plane.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// A board is replaced when life comes this close to its border.
inline constexpr int64_t least_headroom = 64;

// The empty cells between `live` and the nearest border.
Int headroom(const Box& board, const Box& live);

// A board with a margin in proportion to `live`, so that growth is amortised.
Box roomy_board(const Box& live);

// What a dense engine is asked for to hold these cells: open edges become dead ones, round a roomy
// board. A side is cut to max_side.
BoardSpec dense_board(const BoardSpec& spec, const Box& live);

// Whether `board` is several times what `live` needs.
bool wasteful(const Box& board, const Box& live);

// The roomiest board within the memory budget. Throws OutOfMemory if there is none.
Box affordable_board(const EngineInfo& info, const Box& live);

}  // namespace warplife
