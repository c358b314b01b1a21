#version 330 core
// Colours a view whose texels are squares of cells. What has settled is dim, what changes glows, and
// a lone fire or a lone object gets a halo, so that it can be found.

uniform sampler2D light;     // From heat.frag,
uniform sampler2D halo;      // halo.frag
uniform sampler2D exposure;  // and exposure.frag.
uniform sampler2D shades;
uniform vec2 margin;
uniform vec2 view_texels;
uniform bool has_states;
uniform vec2 halo_size;
uniform float level;
uniform vec3 dead, sparse, alive, active_colour, trail, fire;

out vec4 colour;

vec3 state_colour(ivec2 texel, vec3 plain);  // From states.glsl.

// About 1 next to a lone texel, and less at its corners.
vec4 widened() {
  vec2 unit = 1.0 / vec2(textureSize(light, 0));
  vec4 sum = vec4(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    sum += textureLod(light, (gl_FragCoord.xy + vec2(corner & 1, corner >> 1) - 0.5) * unit, 0.0);
  }
  return min(2.4 * sum, 1.0);
}

vec3 flame(float glow) {
  vec3 ember = mix(trail, fire, smoothstep(0.0, 0.62, glow));
  return mix(ember, active_colour, 0.8 * smoothstep(0.62, 1.1, glow));
}

// The hue is the states' own, so what changes is told only by being brighter.
vec3 in_state_colours(vec3 ground, float strength) {
  vec2 texel = gl_FragCoord.xy - margin;
  bool in_view = all(greaterThan(texel, vec2(0.0))) && all(lessThan(texel, view_texels));
  if (!in_view || texelFetch(shades, ivec2(texel), 0).r == 0.0) return ground;
  return mix(dead, state_colour(ivec2(texel), alive), min(strength, 1.0));
}

void main() {
  vec4 own = texelFetch(light, ivec2(gl_FragCoord.xy), 0);
  vec2 place = min(gl_FragCoord.xy / 4.0, halo_size - 0.5);
  vec4 around = textureLod(halo, place / vec2(textureSize(halo, 0)), 0.0);
  vec4 view = texelFetch(exposure, ivec2(0), 0);
  bool occupied = own.y > 0.0;

  // Contrast follows the view: its mean density is the middle tone.
  float tone = clamp(0.5 + 0.24 * (own.x - view.x) / view.y, 0.0, 1.0);
  // Against ash, which occupies about this share of the texels.
  float crowd = around.z / min(0.03 * pow(2.3, min(level, 8.0)), 1.0);
  float lone = 1.0 - smoothstep(0.08, 0.22, crowd);
  float afar = smoothstep(0.0, 4.0, level);

  if (has_states) {
    vec3 ground = mix(dead, alive, 0.4 * lone * afar * (1.0 - exp(-90.0 * around.y)));
    float strength = max(0.3 + 0.8 * tone, lone) + 0.4 * own.z * (1.0 - view.z);
    colour = vec4(in_state_colours(ground, strength), own.y);
    return;
  }

  // A field of thin ash is a backdrop. Anything denser, or standing apart, is the subject.
  float backdrop = smoothstep(0.1, 0.3, crowd) * (1.0 - smoothstep(0.08, 0.2, view.w));
  vec3 subject = mix(sparse, alive, 0.25 + 0.75 * tone);
  vec3 ash = mix(mix(dead, sparse, 0.25 + 0.55 * tone), alive, 0.12 * tone * tone * tone);
  vec3 shown = occupied ? mix(subject, ash, backdrop * sqrt(afar)) : dead;

  // The fewer the fires, the more is made of each.
  float fires = view.z * (1.0 - lone);
  float rare = 1.0 - smoothstep(0.0, 0.1, fires);
  float glow = own.z;
  if (lone * around.y + rare * around.x > 0.0005) {
    vec4 wide = widened();
    shown = mix(shown, alive, 0.4 * lone * afar * (1.0 - exp(-90.0 * around.y)));
    shown = mix(shown, mix(alive, active_colour, 0.5), lone * max(own.y, wide.y * sqrt(afar)));
    glow = max(glow, afar * wide.z * (1.0 - smoothstep(0.0, 0.012, fires)));
  }
  float gain = mix(1.5, 1.0 / (0.02 + 5.0 * fires), afar);
  shown = mix(shown, fire, 0.55 * (1.0 - exp(-gain * around.x)));

  // Where all is on fire, it is the density that gives the picture its shapes.
  float strength = occupied ? mix(0.04 + 0.95 * tone * sqrt(tone), 1.1, rare)
                            : mix(0.2, 1.1, rare * afar);
  float cover = smoothstep(0.02, 0.4, glow) * (occupied ? 1.0 : 0.6);
  colour = vec4(mix(shown, flame(glow * strength), cover), own.y);
}
