// The geometry of `open` edges. Life spreads by at most one cell a generation, so a dead-edged
// board is exact for as many generations as there are empty cells between life and its border.
#pragma once

#include "core/base/error.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// A board is replaced when life comes this close to its border.
inline constexpr int64_t least_headroom = 64;

// The empty cells between `live` and the nearest border.
int64_t headroom(Rect board, Rect live);

// A board with a margin in proportion to `live`, so that growth is amortised.
Rect roomy_board(Rect live);

// Whether `board` is several times what `live` needs.
bool wasteful(Rect board, Rect live);

// The roomiest board that takes at most half of the free memory. Throws OutOfMemory if none does.
Rect affordable_board(const EngineInfo& info, Rect live);

}  // namespace warplife
