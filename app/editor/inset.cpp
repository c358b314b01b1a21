#include "app/editor/inset.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/navigation.hpp"

namespace warplife {
namespace {

using render::Camera;

constexpr int magnified_cells = 50;

}  // namespace

std::optional<Inset> inset_for(const Camera& main, const Status& status, Place pointer,
                               double scale) {
  const int64_t cell_pixels = std::llround(4 * scale);
  const int64_t side = magnified_cells * cell_pixels;
  const int64_t gap = std::llround(12 * scale);
  if (std::min(main.viewport.width, main.viewport.height) < 2 * side) return std::nullopt;
  const Camera corner{
      {main.viewport.right() - gap - side, main.viewport.bottom() - gap - side, side, side}};

  if (main.zoom < cell_pixels) {
    // With the pointer off the board there would be nothing to magnify.
    if (const std::optional<Box> board = border(status)) {
      pointer = {std::clamp<Int>(pointer.x, board->x, board->right() - 1),
                 std::clamp<Int>(pointer.y, board->y, board->bottom() - 1)};
    }
    return Inset{{corner.viewport, {pointer}, static_cast<double>(cell_pixels)}};
  }
  const Box everything = border(status).value_or(status.extent.bounds);
  if (main.visible().contains(everything)) return std::nullopt;
  const Box mapped = border(status).value_or(enclosing(everything, main.visible()));
  return Inset{fitted(corner, mapped), /*is_map=*/true};
}

}  // namespace warplife
