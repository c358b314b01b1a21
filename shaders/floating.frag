#version 330 core
// A pattern that floats over the board, waiting to land.

uniform float target_height;
uniform sampler2D shades;
uniform vec2 view_corner;
uniform vec2 view_texels;
uniform float texel_pixels;
uniform vec2 frame_low, frame_high;
uniform float backing;  // How far its dead cells hide the board.
uniform vec3 dead, marker;

out vec4 colour;

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
  if (any(lessThan(pixel, frame_low)) || any(greaterThanEqual(pixel, frame_high))) discard;
  vec2 texel = (pixel - view_corner) / texel_pixels;
  bool in_view = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, view_texels));
  float shade = in_view ? texelFetch(shades, ivec2(texel), 0).r : 0.0;
  vec2 within = fract(texel) * texel_pixels;
  bool in_gap = texel_pixels >= 6.0 && min(within.x, within.y) < 1.0;
  colour = shade > 0.0 && !in_gap ? vec4(marker, 0.55 + 0.4 * sqrt(shade)) : vec4(dead, backing);
}
