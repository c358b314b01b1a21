#include "app/editor/clear_fit.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace warplife {
namespace {

using render::Camera;
using render::Pixel;
using render::to_vector;

// In a small window, even a panel that stands aside reaches over the middle.
bool is_central(Rect overlay, Rect viewport) {
  const Pixel centre = render::middle(viewport);
  return overlay.contains(render::round_down(centre)) &&
         std::abs(render::middle(overlay).x - centre.x) < viewport.width / 8.0;
}

// In `room`. If an overlay is in the way there, the best of the four sides of it.
Fit fit_in(Rect room, const Camera& camera, std::span<const Rect> covered, const Box& cells,
           double closest) {
  if (room.empty()) return {};
  const Pixel centre = render::middle(camera.viewport);
  const double zoom =
      render::fitted({.viewport = room, .hexagonal = camera.hexagonal}, cells, closest).zoom;
  const Pixel half = zoom / 2 * camera.pixels_round(cells);
  const Pixel play = glm::max(render::share_fitted / 2 * to_vector(room.size()) - half, Pixel(0));
  const Pixel middle = glm::clamp(centre, render::middle(room) - play, render::middle(room) + play);

  const auto in_the_way = std::ranges::find_if(covered, [&](Rect overlay) {
    const Pixel gap =
        glm::abs(render::middle(overlay) - middle) - half - to_vector(overlay.size()) / 2.0;
    return gap.x < 0 && gap.y < 0 && !intersection(overlay, room).empty() &&
           !is_central(overlay, camera.viewport);
  });
  if (in_the_way == covered.end()) return {zoom, middle};

  const Rect hole = intersection(*in_the_way, room);
  const auto merit = [&](const Fit& fit) {
    return std::pair(fit.zoom, -glm::distance(fit.middle, centre));
  };
  Fit best;
  for (const Rect side : {Rect{room.x, room.y, hole.x - room.x, room.height},
                          Rect{hole.right(), room.y, room.right() - hole.right(), room.height},
                          Rect{room.x, room.y, room.width, hole.y - room.y},
                          Rect{room.x, hole.bottom(), room.width, room.bottom() - hole.bottom()}}) {
    best = std::ranges::max(best, fit_in(side, camera, covered, cells, closest), {}, merit);
  }
  return best;
}

}  // namespace

Fit clear_fit(const Camera& camera, std::span<const Rect> covered, const Box& cells,
              double closest) {
  const Fit fit = fit_in(camera.viewport, camera, covered, cells, closest);
  return fit.zoom > 0
             ? fit
             : Fit{render::fitted(camera, cells, closest).zoom, render::middle(camera.viewport)};
}

}  // namespace warplife
