#pragma once

#include <algorithm>
#include <optional>

#include "core/base/bits.hpp"
#include "core/life/edges.hpp"
#include "core/life/view.hpp"

namespace warplife::cpu {

// The row or column that stands at `index`, which may be off the board. None beyond dead edges.
constexpr std::optional<int64_t> source_index(int64_t index, int64_t length, Edges edges) {
  if (index >= 0 && index < length) return index;
  if (edges == Edges::torus) return wrapped(index, length);
  if (edges == Edges::clamp) return std::clamp<int64_t>(index, 0, length - 1);
  return std::nullopt;
}

// The board's cells under a view.
constexpr Rect cells_of(ViewRegion region, Size board) {
  const auto [texels, level] = region;
  return intersection(whole(board), {texels.x << level, texels.y << level, texels.width << level,
                                     texels.height << level});
}

}  // namespace warplife::cpu
