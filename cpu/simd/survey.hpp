// Filling, counting and viewing a large bitmap, on every core.
#pragma once

#include <cstdint>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/view.hpp"
#include "cpu/workers.hpp"

namespace warplife::cpu::simd {

void fill(Bitmap& board, Rect area, Soup soup, Workers& workers);
LiveCells live_cells(const Bitmap& board, Workers& workers);
std::vector<Shade> reduce(const Bitmap& board, ViewRegion region, Workers& workers);

}  // namespace warplife::cpu::simd
