#version 330 core
// Lays a coloured view on the screen, with the board's border and, close up, the grid.
// Places are pixels from the target's top-left; the host has already taken out the large numbers.

uniform sampler2D colours;  // Alpha is 1 for a live texel.
uniform vec2 view_corner;
uniform vec2 view_texels;
uniform float texel_pixels;
uniform vec2 board_low, board_high;
uniform vec2 grid_corner;  // Of a cell whose coordinates are multiples of ten.
uniform float cell_pixels;
uniform float grid_strength;
uniform float line_pixels;
uniform vec3 outside, dead, grid;

out vec4 colour;

// From lattice.glsl.
vec2 upright_pixel();
bool shows_hexagons(float cell_pixels);
float depth_in_hexagon(vec2 way);
vec2 middle_of_hexagon(vec2 pixel, vec2 corner, float cell_pixels);

// As sharp as the nearest texel, but blended across the one pixel that a border falls in.
vec4 view_at(vec2 pixel) {
  vec2 texel = (pixel - view_corner) / texel_pixels;
  if (any(lessThan(texel, vec2(0.0))) || any(greaterThanEqual(texel, view_texels))) {
    return vec4(dead, 0.0);
  }
  vec2 border = floor(texel + 0.5);
  vec2 place = border + clamp((texel - border) * texel_pixels, -0.5, 0.5);
  place = clamp(place, vec2(0.5), view_texels - 0.5);
  return textureLod(colours, place / vec2(textureSize(colours, 0)), 0.0);
}

vec3 with_grid(vec4 cell, vec2 pixel) {
  vec2 from_corner = pixel - grid_corner;
  vec2 within = mod(from_corner, cell_pixels);

  // Cells become rounded tiles as they grow.
  float half_side = 0.5 * (cell_pixels - line_pixels);
  float radius = 0.18 * cell_pixels;
  vec2 beyond = abs(within - line_pixels - half_side) - (half_side - 0.04 * cell_pixels - radius);
  float gap = clamp(length(max(beyond, 0.0)) - radius + 0.5, 0.0, 1.0);
  vec3 tile = mix(cell.rgb, dead, gap * smoothstep(7.0, 12.0, cell_pixels / line_pixels));

  bool on_line = min(within.x, within.y) < line_pixels;
  vec2 within_ten = mod(from_corner, 10.0 * cell_pixels);
  bool on_tenth = min(within_ten.x, within_ten.y) < line_pixels;
  vec3 line = mix(dead, grid, on_tenth ? 0.95 : 0.42);
  return mix(tile, line, on_line ? grid_strength : 0.0);
}

float distance_outside(vec2 pixel) {
  vec2 past = max(board_low - pixel, pixel - board_high);
  return max(past.x, past.y);
}

vec3 hexagon(vec2 pixel) {
  vec2 middle = middle_of_hexagon(pixel, grid_corner, cell_pixels);
  if (distance_outside(middle) > 0.0) return outside;
  float depth = cell_pixels * depth_in_hexagon((pixel - middle) / cell_pixels);
  float on_line = clamp(0.5 * line_pixels + 0.6 - depth, 0.0, 1.0);
  return mix(view_at(middle).rgb, mix(dead, grid, 0.6), on_line * grid_strength);
}

void main() {
  vec2 pixel = upright_pixel();
  float distance_out = distance_outside(pixel);
  if (shows_hexagons(cell_pixels)) {
    colour = vec4(hexagon(pixel), 1.0);
  } else if (distance_out > 0.0) {
    colour = vec4(distance_out <= line_pixels ? grid : outside, 1.0);
  } else {
    vec4 cell = view_at(pixel);
    colour = vec4(grid_strength > 0.0 ? with_grid(cell, pixel) : cell.rgb, 1.0);
  }
}
