#version 330 core
// Dims the board, so that the marks of the work stand out. Tiles that are awake are tinted instead.

uniform float target_height;
uniform sampler2D awake;
uniform vec2 view_corner;
uniform vec2 view_texels;  // Zero if the engine has no tiles that sleep.
uniform float texel_pixels;
uniform vec2 board_low, board_high;
uniform vec3 dim, tint;

out vec4 colour;

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
  if (any(lessThan(pixel, board_low)) || any(greaterThanEqual(pixel, board_high))) discard;
  vec2 texel = (pixel - view_corner) / texel_pixels;
  bool in_view = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, view_texels));
  float share = in_view ? texelFetch(awake, ivec2(texel), 0).r : 0.0;
  // From afar a lone tile is a small share of its texel, and must still show.
  colour = share > 0.0 ? vec4(tint, 0.3 + 0.14 * share) : vec4(dim, 0.66);
}
