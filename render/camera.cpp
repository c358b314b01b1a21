#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

namespace warplife::render {
namespace {

// From here up, cells of a whole number of pixels look clearly more even.
constexpr double whole_pixels_from = 2;

double allowed(double zoom) { return std::clamp(zoom, Camera::least_zoom, Camera::most_zoom); }

}  // namespace

Point round_down(glm::dvec2 position) {
  constexpr double farthest = 0x1p61;  // Sums of two coordinates must not overflow.
  const auto cell = [=](double value) {
    return static_cast<int64_t>(std::clamp(std::floor(value), -farthest, farthest));
  };
  return {cell(position.x), cell(position.y)};
}

Pixel pointer_to_pixel(glm::dvec2 pointer, Size window, Size framebuffer) {
  if (window.cells() == 0) return pointer;
  return pointer * to_vector(framebuffer) / to_vector(window);
}

Rect Camera::visible() const {
  const Point first = cell_at(to_vector(viewport.corner()));
  const Point last = cell_at({viewport.right(), viewport.bottom()});
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

int Camera::level() const { return std::max(0, static_cast<int>(std::ceil(-std::log2(zoom)))); }

Camera panned(Camera camera, Pixel by) {
  camera.centre -= by / camera.zoom;
  return camera;
}

Camera zoomed(Camera camera, double steps, Pixel anchor) {
  const glm::dvec2 held = camera.to_plane(anchor);
  camera.zoom = allowed(camera.zoom * std::exp2(steps / 2));
  // A touchpad's small steps would be rounded away.
  if (std::abs(steps) >= 1 && camera.zoom > whole_pixels_from) {
    camera.zoom = std::round(camera.zoom);
  }
  camera.centre += held - camera.to_plane(anchor);
  return camera;
}

Camera fitted(Camera camera, Rect cells, double closest) {
  if (cells.empty() || camera.viewport.empty()) return camera;
  const glm::dvec2 room = 0.94 * to_vector(camera.viewport.size()) / to_vector(cells.size());
  const double zoom = std::min({room.x, room.y, closest});
  camera.zoom = allowed(zoom > 2 * whole_pixels_from ? std::floor(zoom) : zoom);
  camera.centre = middle(cells);
  return camera;
}

Camera eased(Camera camera, const Camera& target, double seconds) {
  constexpr double time_constant = 0.05;
  const double share = 1 - std::exp(-seconds / time_constant);
  // to_plane is linear in the centre and in 1 / zoom, so blending those holds a zoom's anchor
  // still.
  camera.viewport = target.viewport;
  camera.centre += share * (target.centre - camera.centre);
  camera.zoom = 1 / std::lerp(1 / camera.zoom, 1 / target.zoom, share);

  const glm::dvec2 away = (target.centre - camera.centre) * target.zoom;
  const bool arrived =
      std::hypot(away.x, away.y) < 0.5 && std::abs(camera.zoom / target.zoom - 1) < 1e-3;
  return arrived ? target : camera;
}

}  // namespace warplife::render
