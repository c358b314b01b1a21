// How views share a board out: a thread takes a square no wider than a group, and a larger texel is
// the sum of several.
#pragma once

#include "core/life/view.hpp"
#include "gpu/board/access.cuh"

namespace warplife::gpu {

inline constexpr int max_square_level = 7;

using Count = unsigned long long;  // The type that atomicAdd takes.

__device__ inline Point own_place(Rect area) {
  return {area.x + linear_thread() % area.width, area.y + linear_thread() / area.width};
}

// These two are for a region whose texels are larger than squares.
inline Rect squares_under(ViewRegion region, const Board& board) {
  const Rect texels = region.texels;
  const int up = region.level - max_square_level;
  return intersection({texels.x << up, texels.y << up, texels.width << up, texels.height << up},
                      {0, 0, groups_across(board.width), groups_across(board.height)});
}

__device__ inline int64_t texel_over(Point square, ViewRegion region) {
  const int up = region.level - max_square_level;
  const Point texel = Point{square.x >> up, square.y >> up} - region.texels.corner();
  return texel.y * region.texels.width + texel.x;
}

}  // namespace warplife::gpu
