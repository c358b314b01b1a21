#version 330 core
// A pattern that floats over the board, waiting to land.

uniform float target_height;
uniform sampler2D shades;
uniform vec2 view_corner;
uniform float texel_pixels;
uniform float backing;  // How far its dead cells hide the board.
uniform vec3 dead, marker;

out vec4 colour;

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
  vec2 texel = (pixel - view_corner) / texel_pixels;
  if (any(lessThan(texel, vec2(0.0)))) discard;
  if (any(greaterThanEqual(texel, vec2(textureSize(shades, 0))))) discard;
  float shade = texelFetch(shades, ivec2(texel), 0).r;
  vec2 within = fract(texel) * texel_pixels;
  bool in_gap = texel_pixels >= 6.0 && min(within.x, within.y) < 1.0;
  colour = shade > 0.0 && !in_gap ? vec4(marker, 0.55 + 0.4 * sqrt(shade)) : vec4(dead, backing);
}
