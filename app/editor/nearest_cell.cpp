#include "app/editor/nearest_cell.hpp"

#include <algorithm>
#include <vector>

namespace warplife {
namespace {

constexpr int levels_per_view = 7;

// The cells of the view's live texel that is nearest to `aim`. Empty if it has none.
Box nearest_texel(const View& view, const Place& aim) {
  if (!view.image) return {};
  const auto [width, height] = view.image->size();
  const std::vector<Shade> shades = view.image->shades();
  const Place way = aim - view.origin;
  const Point goal{std::clamp<int64_t>(to_int64(way.x >> view.level), 0, width - 1),
                   std::clamp<int64_t>(to_int64(way.y >> view.level), 0, height - 1)};
  const auto distance = [&](Point texel) {
    const Point apart = texel - goal;
    return apart.x * apart.x + apart.y * apart.y;
  };
  std::optional<Point> best;
  for (int64_t index = 0; index < width * height; ++index) {
    if (shades[index] == 0) continue;
    const Point texel{index % width, index / width};
    if (!best || distance(texel) < distance(*best)) best = texel;
  }
  if (!best) return {};
  const Int side = power_of_two(view.level);
  return Box(best->x * side, best->y * side, side, side).moved(view.origin);
}

}  // namespace

std::optional<Place> live_cell_near(const Cells& cells, const Place& aim) {
  Box area = cells.frame();
  for (int level = bit_width(std::max(area.width, area.height)); level > 0 && !area.empty();) {
    level = std::max(level - levels_per_view, 0);
    area = nearest_texel(cells.view(area, level), aim);
  }
  return area.empty() ? std::nullopt : std::optional(area.corner());
}

}  // namespace warplife
