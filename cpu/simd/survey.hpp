// Filling, counting and viewing a large bitmap, on every core.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/view.hpp"
#include "cpu/workers.hpp"

namespace warplife::cpu::simd {

void fill(Bitmap& board, Rect area, Soup soup, Workers& workers);  // In state 1.
LiveCells live_cells(const Bitmap& board, Workers& workers);
std::vector<Shade> reduce(const Bitmap& board, ViewRegion region,
                          Workers& workers);  // Of one plane.
std::shared_ptr<const ViewImage> reduce_in_colour(const Bitmap& board, ViewRegion region,
                                                  std::span<const uint32_t> palette,
                                                  Workers& workers);

}  // namespace warplife::cpu::simd
