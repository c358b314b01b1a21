#version 330 core
// Averages an image down to a quarter of its side. Neighbours overlap, so that a spot stays centred.

uniform sampler2D source;
uniform vec2 source_size;

out vec4 mean;

void main() {
  const float weights[4] = float[](0.125, 0.375, 0.375, 0.125);
  vec2 unit = 1.0 / vec2(textureSize(source, 0));
  mean = vec4(0.0);
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) {
      // Each place lies between four texels, which the sampler averages.
      vec2 place = 4.0 * gl_FragCoord.xy + 2.0 * vec2(x, y) - 3.0;
      place = clamp(place, vec2(0.5), source_size - 0.5);
      mean += weights[x] * weights[y] * textureLod(source, place * unit, 0.0);
    }
  }
}
