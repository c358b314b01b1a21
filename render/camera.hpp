// Which part of the plane is on screen. Pixels are the framebuffer's, from its top-left.
#pragma once

#include <glm/vec2.hpp>

#include "core/base/geometry.hpp"

namespace warplife::render {

using Pixel = glm::dvec2;

inline glm::dvec2 to_vector(Point point) { return {point.x, point.y}; }
inline glm::dvec2 to_vector(Size size) { return {size.width, size.height}; }
inline glm::dvec2 middle(Rect rect) {
  return to_vector(rect.corner()) + to_vector(rect.size()) / 2.0;
}
Point round_down(glm::dvec2 position);

// A pointer's position is in window units, of which some desktops give each several pixels.
Pixel pointer_to_pixel(glm::dvec2 pointer, Size window, Size framebuffer);

struct Camera {
  static constexpr double most_zoom = 128;
  static constexpr double least_zoom = 1.0 / (1 << 23);  // The largest board is 128 pixels wide.

  Rect viewport;
  glm::dvec2 centre{};  // Cell (x, y) covers the plane from (x, y) to (x + 1, y + 1).
  double zoom = 1;      // Pixels along a cell's side.

  glm::dvec2 to_plane(Pixel pixel) const { return centre + (pixel - middle(viewport)) / zoom; }
  Pixel to_pixel(glm::dvec2 place) const { return middle(viewport) + (place - centre) * zoom; }
  Pixel to_pixel(Point cell) const { return to_pixel(to_vector(cell)); }  // Its top-left.
  Point cell_at(Pixel pixel) const { return round_down(to_plane(pixel)); }

  // Every cell that touches the viewport.
  Rect visible() const;

  // The finest level whose texels, of 2^level cells a side, are no smaller than a pixel.
  int level() const;

  bool operator==(const Camera&) const = default;
};

Camera panned(Camera camera, Pixel by);

// Two steps double the zoom. What is under `anchor` stays there.
Camera zoomed(Camera camera, double steps, Pixel anchor);

// Shows all of `cells`, with a little room around them, at a zoom of at most `closest`.
Camera fitted(Camera camera, Rect cells, double closest = Camera::most_zoom);

// Where a camera that glides to `target` is after `seconds` more. It arrives exactly.
Camera eased(Camera camera, const Camera& target, double seconds);

}  // namespace warplife::render
