// The geometry of `open` edges. Life spreads by at most the rule's range in a generation, so a
// closed board is exact for as long as that takes to cross the empty cells inside its border.
#pragma once

#include "core/life/engine_info.hpp"
#include "core/life/grid.hpp"

namespace warplife {

// A board is replaced when life could reach its border within this many generations.
int64_t least_headroom(const Rule& rule);

// The generations that `live` needs to reach the nearest open side of `board`.
Int headroom(const BoardSpec& spec, const Box& board, const Box& live);

// A board with a margin along its open axes, in proportion to `live`, so that growth is amortised.
Box roomy_board(const Box& live, const BoardSpec& spec = {.edges = Edges::open});

// What a dense engine is asked for to hold these cells: open edges are closed, round a roomy board.
// A side is cut to max_side.
BoardSpec dense_board(const BoardSpec& spec, const Box& live);

// Whether `board` is several times what `live` needs.
bool wasteful(const BoardSpec& spec, const Box& board, const Box& live);

// The roomiest board within the memory budget. Throws OutOfMemory if there is none.
Box affordable_board(const EngineInfo& info, const BoardSpec& spec, const Box& live);

}  // namespace warplife
