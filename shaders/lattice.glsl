#version 330 core
// Squares or hexagons, for the shaders that lay cells on the screen. They all work in the pixels of
// a square grid, and a hexagonal one is that grid slanted, as render/camera.hpp describes.

uniform float target_height;
uniform bool hexagonal;
uniform vec2 pivot;  // The pixel that slanting leaves in place.

const float row_pitch = 0.8660254;

vec2 slanted(vec2 way) { return vec2(way.x - 0.5 * way.y, way.y * row_pitch); }

// This fragment's place on the square grid, from the target's top-left.
vec2 upright_pixel() {
  vec2 pixel = vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
  if (!hexagonal) return pixel;
  vec2 way = (pixel - pivot) / vec2(1.0, row_pitch);
  return pivot + vec2(way.x + 0.5 * way.y, way.y);
}

// Whether cells of so many pixels have their own outline. Smaller ones are left as rhombuses.
bool shows_hexagons(float cell_pixels) { return hexagonal && cell_pixels >= 3.0; }

// How far inside its hexagon a place is, in cells, given the way to it from the middle.
float depth_in_hexagon(vec2 way) {
  vec2 across = abs(slanted(way));
  return 0.5 - max(across.x, 0.5 * across.x + row_pitch * across.y);
}

// The middle of the hexagon that holds `pixel`. `corner` is that of any cell's square.
vec2 middle_of_hexagon(vec2 pixel, vec2 corner, float cell_pixels) {
  vec2 way = fract((pixel - corner) / cell_pixels) - 0.5;
  // A square's two sharp corners belong to the cells beside it.
  if (depth_in_hexagon(way) < 0.0) {
    way -= abs(way.x) > abs(way.y) ? vec2(sign(way.x), 0.0) : vec2(0.0, sign(way.y));
  }
  return pixel - way * cell_pixels;
}
