#include "render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

namespace warplife::render {
namespace {

// From here up, cells of a whole number of pixels look clearly more even.
constexpr double whole_pixels_from = 2;

// A spot's fraction is a multiple of 2 to minus this, so sums of them are exact.
constexpr int fraction_bits = 32;

constexpr double row_pitch = std::numbers::sqrt3 / 2;  // Of hexagons.

// A way across the square grid, as the camera shows it; and the reverse.
Pixel slanted(const Camera& camera, Pixel way) {
  return camera.hexagonal ? Pixel(way.x - way.y / 2, way.y * row_pitch) : way;
}

Pixel upright(const Camera& camera, Pixel way) {
  return camera.hexagonal ? Pixel(way.x + way.y / row_pitch / 2, way.y / row_pitch) : way;
}

double allowed(double zoom) { return std::clamp(zoom, Camera::least_zoom, Camera::most_zoom); }

// A place or a distance, counted in those fractions.
Place in_fractions(const Spot& spot) {
  const glm::dvec2 part = spot.within * std::ldexp(1.0, fraction_bits);
  return {(spot.cell.x << fraction_bits) + Int(part.x),
          (spot.cell.y << fraction_bits) + Int(part.y)};
}

Spot to_spot(const Place& fractions) {
  constexpr int64_t one = int64_t{1} << fraction_bits;
  return {{fractions.x >> fraction_bits, fractions.y >> fraction_bits},
          glm::dvec2(modulo(fractions.x, one), modulo(fractions.y, one)) / double{one}};
}

// number × factor × 2^exponent, rounded down.
Int scaled(const Int& number, double factor, int exponent = 0) {
  constexpr int precision = 53;
  int own_exponent = 0;
  const Int product = number * Int(std::ldexp(std::frexp(factor, &own_exponent), precision));
  const int shift = exponent + own_exponent - precision;
  return shift >= 0 ? Int(product << shift) : Int(product >> -shift);
}

// From the camera's centre to a pixel. The zoom's exponent is kept out of the division, which could
// overflow.
Place way_to(const Camera& camera, Pixel pixel) {
  int exponent = 0;
  const glm::dvec2 way =
      upright(camera, pixel - middle(camera.viewport)) / std::frexp(camera.zoom, &exponent);
  return {scaled(1, way.x, fraction_bits - exponent), scaled(1, way.y, fraction_bits - exponent)};
}

double in_pixels(const Int& fractions, double zoom) {
  long exponent = 0;
  const double lead = mpz_get_d_2exp(&exponent, fractions.get_mpz_t());
  return std::clamp(std::ldexp(lead * zoom, static_cast<int>(exponent) - fraction_bits),
                    -Camera::farthest_pixel, Camera::farthest_pixel);
}

}  // namespace

Point round_down(Pixel pixel) {
  return {static_cast<int64_t>(std::floor(pixel.x)), static_cast<int64_t>(std::floor(pixel.y))};
}

Pixel pointer_to_pixel(glm::dvec2 pointer, Size window, Size framebuffer) {
  if (window.cells() == 0) return pointer;
  return pointer * to_vector(framebuffer) / to_vector(window);
}

Spot centre_of(const Box& cells) {
  return {{cells.x + (cells.width >> 1), cells.y + (cells.height >> 1)},
          {bit_of(cells.width, 0) ? 0.5 : 0, bit_of(cells.height, 0) ? 0.5 : 0}};
}

Spot Camera::to_plane(Pixel pixel) const {
  return to_spot(in_fractions(centre) + way_to(*this, pixel));
}

Place Camera::cell_at(Pixel pixel) const {
  const Spot spot = to_plane(pixel);
  if (!hexagonal) return spot.cell;
  const auto distance = [&](Point cell) {
    return glm::length(slanted(*this, spot.within - 0.5 - to_vector(cell)));
  };
  return spot.cell + std::ranges::min({Point{}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}, {}, distance);
}

Pixel Camera::to_pixel(const Spot& spot) const {
  const Place way = in_fractions(spot) - in_fractions(centre);
  return middle(viewport) + slanted(*this, {in_pixels(way.x, zoom), in_pixels(way.y, zoom)});
}

Box Camera::visible() const {
  const Place first = to_plane(to_vector(viewport.corner())).cell;
  const Place last = to_plane({viewport.right(), viewport.bottom()}).cell;
  const Box squares{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
  return hexagonal ? squares.grown(1) : squares;
}

glm::dvec2 Camera::pixels_round(const Box& cells) const {
  const glm::dvec2 size(to_double(cells.width), to_double(cells.height));
  return hexagonal ? glm::dvec2(size.x + size.y / 2, size.y * row_pitch) : size;
}

glm::dvec2 Camera::cells_round(Size pixels) const { return upright(*this, to_vector(pixels)); }

int Camera::level() const { return std::max(0, -std::ilogb(zoom)); }

Camera panned(Camera camera, Pixel by) {
  camera.centre = camera.to_plane(middle(camera.viewport) - by);
  return camera;
}

Camera holding(Camera camera, const Spot& spot, Pixel pixel) {
  camera.centre = to_spot(in_fractions(spot) - way_to(camera, pixel));
  return camera;
}

Camera zoomed(Camera camera, double steps, Pixel anchor) {
  const Spot held = camera.to_plane(anchor);
  camera.zoom = allowed(camera.zoom * std::exp2(steps / 2));
  // A touchpad's small steps would be rounded away.
  if (std::abs(steps) >= 1 && camera.zoom > whole_pixels_from) {
    camera.zoom = std::round(camera.zoom);
  }
  return holding(std::move(camera), held, anchor);
}

Camera fitted(Camera camera, const Box& cells, double closest) {
  if (cells.empty() || camera.viewport.empty()) return camera;
  const glm::dvec2 room =
      share_fitted * to_vector(camera.viewport.size()) / camera.pixels_round(cells);
  const double zoom = std::min({room.x, room.y, closest});
  camera.zoom = allowed(zoom > 2 * whole_pixels_from ? std::floor(zoom) : zoom);
  camera.centre = centre_of(cells);
  return camera;
}

Camera eased(Camera camera, const Camera& target, double seconds) {
  constexpr double time_constant = 0.05;
  constexpr int levels_at_even_pace = 10;
  const Place goal = in_fractions(target.centre);
  const Place way = in_fractions(camera.centre) - goal;

  // What is left of the way shrinks by a fixed share in a given time, which over hundreds of levels
  // would take half a minute. So the count of levels shrinks likewise.
  const int way_bits = std::max(bit_width(way.x), bit_width(way.y)) - fraction_bits;
  const int screens_bits =
      way_bits + std::ilogb(std::min(camera.zoom, target.zoom)) - levels_at_even_pace;
  const int levels = std::max(std::ilogb(target.zoom) - std::ilogb(camera.zoom), screens_bits);
  const double even = std::exp(-seconds / time_constant);
  const double left = even * std::exp2(-std::max(levels - levels_at_even_pace, 0) * (1 - even));

  // to_plane is linear in the centre and in 1 / zoom, so blending those holds a zoom's anchor
  // still.
  const Place rest{scaled(way.x, left), scaled(way.y, left)};
  camera.viewport = target.viewport;
  camera.centre = to_spot(goal + rest);
  camera.zoom = 1 / (left / camera.zoom + (1 - left) / target.zoom);

  const bool arrived =
      std::hypot(in_pixels(rest.x, target.zoom), in_pixels(rest.y, target.zoom)) < 0.5 &&
      std::abs(camera.zoom / target.zoom - 1) < 1e-3;
  return arrived ? target : camera;
}

}  // namespace warplife::render
