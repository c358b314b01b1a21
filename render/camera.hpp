// Which part of the plane is on screen. Pixels are the framebuffer's, from its top-left.
// Places stay whole numbers: only a distance on the screen is ever a double.
//
// A hexagonal rule ignores a cell's NE and SW neighbours. Moving each row half a cell left of the
// one above, and closer to it, puts the other six evenly round it.
#pragma once

#include <glm/vec2.hpp>

#include "core/base/plane.hpp"

namespace warplife::render {

using Pixel = glm::dvec2;

inline glm::dvec2 to_vector(Point point) { return {point.x, point.y}; }
inline glm::dvec2 to_vector(Size size) { return {size.width, size.height}; }
inline Pixel middle(Rect pixels) {
  return to_vector(pixels.corner()) + to_vector(pixels.size()) / 2.0;
}
Point round_down(Pixel pixel);

// A pointer's position is in window units, of which some desktops give each several pixels.
Pixel pointer_to_pixel(glm::dvec2 pointer, Size window, Size framebuffer);

// A point of the plane, finer than a cell.
struct Spot {
  Place cell;
  glm::dvec2 within{};  // From the cell's top-left: at least 0, and below 1.

  bool operator==(const Spot&) const = default;
};

Spot centre_of(const Box& cells);
inline Spot centre_of_cell(const Place& cell) { return {cell, {0.5, 0.5}}; }

struct Camera {
  static constexpr double most_zoom = 128;
  static constexpr double least_zoom = 0x1p-1014;  // The whole plane is 128 pixels wide.
  static constexpr double farthest_pixel = 0x1p30;

  Rect viewport;
  Spot centre;
  double zoom = 1;  // Pixels from a cell to the next in its row.
  bool hexagonal = false;

  Spot to_plane(Pixel pixel) const;
  Place cell_at(Pixel pixel) const;

  // What is farther off the screen than farthest_pixel is brought in to there.
  Pixel to_pixel(const Spot& spot) const;
  Pixel corner_of(const Place& cell) const { return to_pixel({cell}); }

  // Every cell that touches the viewport.
  Box visible() const;

  // Of the rectangle round so many cells on the screen, at a zoom of 1; and the reverse.
  glm::dvec2 pixels_round(const Box& cells) const;
  glm::dvec2 cells_round(Size pixels) const;

  // The finest level whose texels, of 2^level cells a side, are no smaller than a pixel.
  int level() const;

  bool operator==(const Camera&) const = default;
};

Camera panned(Camera camera, Pixel by);

// Moved so that `spot` is at `pixel`.
Camera holding(Camera camera, const Spot& spot, Pixel pixel);

// Two steps double the zoom. What is under `anchor` stays there.
Camera zoomed(Camera camera, double steps, Pixel anchor);

inline constexpr double share_fitted = 0.94;  // Of the viewport's width or height.

// Shows all of `cells`, with a little room around them, at a zoom of at most `closest`.
Camera fitted(Camera camera, const Box& cells, double closest = Camera::most_zoom);

// Where a camera that glides to `target` is after `seconds` more. It arrives exactly, and within
// about a second from anywhere.
Camera eased(Camera camera, const Camera& target, double seconds);

}  // namespace warplife::render
