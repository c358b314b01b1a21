#include "app/editor/inset.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/navigation.hpp"

namespace warplife {
namespace {

using render::Camera;

constexpr int magnified_cells = 50;

int64_t cell_pixels(double scale) { return std::llround(4 * scale); }

}  // namespace

Rect inset_place(Rect viewport, double scale) {
  const int64_t side = magnified_cells * cell_pixels(scale);
  const int64_t height = side + std::llround(22 * scale);
  const int64_t gap = std::llround(12 * scale);
  if (std::min(viewport.width, viewport.height) < 2 * side) return {};
  return {viewport.right() - gap - side, viewport.bottom() - gap - height, side, height};
}

bool needs_magnifier(double zoom, double scale) { return zoom < cell_pixels(scale); }

std::optional<Inset> inset_for(const Camera& main, const Status& status, Place pointer,
                               double scale, bool aiming) {
  const Rect place = inset_place(main.viewport, scale);
  if (place.empty()) return std::nullopt;
  const Rect square{place.x, place.bottom() - place.width, place.width, place.width};
  const Box& live = status.extent.bounds;

  if (needs_magnifier(main.zoom, scale)) {
    // With the pointer off the board there would be nothing to magnify.
    if (const std::optional<Box> board = border(status)) {
      pointer = {std::clamp<Int>(pointer.x, board->x, board->right() - 1),
                 std::clamp<Int>(pointer.y, board->y, board->bottom() - 1)};
    }
    const Camera magnifier{
        square, {pointer}, static_cast<double>(cell_pixels(scale)), main.hexagonal};
    if (!aiming && intersection(magnifier.visible(), live).empty()) return std::nullopt;
    return Inset{magnifier};
  }
  if (live.empty() || main.visible().contains(live)) return std::nullopt;
  const Box mapped = border(status).value_or(enclosing(live, main.visible()));
  return Inset{fitted(Camera{.viewport = square, .hexagonal = main.hexagonal}, mapped),
               /*is_map=*/true};
}

}  // namespace warplife
