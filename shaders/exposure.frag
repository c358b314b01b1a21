#version 330 core
// Sums up a whole view in one texel, as a camera's light meter would. Nothing is read back.

uniform sampler2D source;  // heat.frag's `light`, gathered.
uniform vec2 source_size;

// Of the occupied texels: the mean and the spread of their shades' roots, their mean glow, and their
// mean shade.
out vec4 exposure;

void main() {
  vec4 sum = vec4(0.0);
  for (int y = 0; y < int(source_size.y); ++y) {
    for (int x = 0; x < int(source_size.x); ++x) sum += texelFetch(source, ivec2(x, y), 0);
  }
  vec4 mean = sum / max(sum.y, 1e-20);
  float spread = sqrt(max(mean.w - mean.x * mean.x, 0.0));
  exposure = vec4(mean.x, max(spread, 0.03 * mean.x + 1e-6), min(mean.z, 1.0), mean.w);
}
