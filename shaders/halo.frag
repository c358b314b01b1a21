#version 330 core
// Blurs the glow and the occupied texels, at a quarter of the view's side.

uniform sampler2D near;  // heat.frag's `light`, gathered once,
uniform vec2 near_size;
uniform sampler2D far;  // and twice.
uniform vec2 far_size;

out vec4 halo;  // The glow and the occupancy close by, and the occupancy further round.

vec4 at(sampler2D image, vec2 size, vec2 place) {
  return textureLod(image, clamp(place, vec2(0.5), size - 0.5) / vec2(textureSize(image, 0)), 0.0);
}

void main() {
  const float weights[3] = float[](0.3, 0.4, 0.3);
  vec4 sum = vec4(0.0);
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      vec2 place = gl_FragCoord.xy + 1.2 * vec2(x - 1, y - 1);
      sum += weights[x] * weights[y] * at(near, near_size, place);
    }
  }
  halo = vec4(sum.zy, at(far, far_size, gl_FragCoord.xy / 4.0).y, 1.0);
}
