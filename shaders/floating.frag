#version 330 core
// A pattern that floats over the board, waiting to land.

uniform sampler2D shades;
uniform vec2 view_corner;
uniform vec2 view_texels;
uniform float texel_pixels;
uniform float cell_pixels;
uniform vec2 frame_low, frame_high;
uniform float backing;  // How far its dead cells hide the board.
uniform vec3 dead, marker;

out vec4 colour;

// From lattice.glsl and states.glsl.
vec2 upright_pixel();
bool shows_hexagons(float cell_pixels);
float depth_in_hexagon(vec2 way);
vec2 middle_of_hexagon(vec2 pixel, vec2 corner, float cell_pixels);
vec3 state_colour(ivec2 texel, vec3 plain);

void main() {
  vec2 pixel = upright_pixel();
  vec2 within = mod(pixel - view_corner, texel_pixels);
  float depth = min(within.x, within.y);  // In pixels, from the gap between cells.
  if (shows_hexagons(cell_pixels)) {
    vec2 middle = middle_of_hexagon(pixel, view_corner, cell_pixels);
    depth = 0.5 + cell_pixels * depth_in_hexagon((pixel - middle) / cell_pixels);
    pixel = middle;
  }
  if (any(lessThan(pixel, frame_low)) || any(greaterThanEqual(pixel, frame_high))) discard;
  vec2 texel = (pixel - view_corner) / texel_pixels;
  bool in_view = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, view_texels));
  float shade = in_view ? texelFetch(shades, ivec2(texel), 0).r : 0.0;
  bool in_gap = texel_pixels >= 6.0 && depth < 1.0;
  colour = shade > 0.0 && !in_gap
               ? vec4(state_colour(ivec2(texel), marker), 0.55 + 0.4 * sqrt(shade))
               : vec4(dead, backing);
}
