#include "app/editor/clear_fit.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace warplife {
namespace {

using render::Pixel;
using render::to_vector;

// In `room`. If an overlay is in the way there, the best of the four sides of it.
Fit fit_in(Rect room, Rect viewport, std::span<const Rect> covered, const Box& cells,
           double closest) {
  if (room.empty()) return {};
  const Pixel centre = render::middle(viewport);
  const double zoom = render::fitted({room}, cells, closest).zoom;
  const Pixel half = zoom / 2 * Pixel(to_double(cells.width), to_double(cells.height));
  const Pixel play = glm::max(render::share_fitted / 2 * to_vector(room.size()) - half, Pixel(0));
  const Pixel middle = glm::clamp(centre, render::middle(room) - play, render::middle(room) + play);

  const auto in_the_way = std::ranges::find_if(covered, [&](Rect overlay) {
    const Pixel gap =
        glm::abs(render::middle(overlay) - middle) - half - to_vector(overlay.size()) / 2.0;
    return gap.x < 0 && gap.y < 0 && !intersection(overlay, room).empty() &&
           !overlay.contains(render::round_down(centre));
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
    best = std::ranges::max(best, fit_in(side, viewport, covered, cells, closest), {}, merit);
  }
  return best;
}

}  // namespace

Fit clear_fit(Rect viewport, std::span<const Rect> covered, const Box& cells, double closest) {
  const Fit fit = fit_in(viewport, viewport, covered, cells, closest);
  return fit.zoom > 0
             ? fit
             : Fit{render::fitted({viewport}, cells, closest).zoom, render::middle(viewport)};
}

}  // namespace warplife
