#version 330 core
// Lays a coloured view on the screen, with the board's border and, close up, the grid.
// Places are pixels from the target's top-left; the host has already taken out the large numbers.

uniform float target_height;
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

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
  vec2 past = max(board_low - pixel, pixel - board_high);
  float distance_out = max(past.x, past.y);
  if (distance_out > 0.0) {
    colour = vec4(distance_out <= line_pixels ? grid : outside, 1.0);
  } else {
    vec4 cell = view_at(pixel);
    colour = vec4(grid_strength > 0.0 ? with_grid(cell, pixel) : cell.rgb, 1.0);
  }
}
