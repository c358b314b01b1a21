#version 330 core
// Gives each texel of a view its colour: by density, and by how recently it changed.

uniform sampler2D shades;
uniform sampler2D earlier;  // The last view's `activity`.
uniform vec2 earlier_offset;
uniform vec2 earlier_size;  // Zero if there is nothing to compare with.
uniform float elapsed;      // 1 if generations passed since then, else 0.
uniform float level;
uniform vec3 dead, sparse, alive, active_colour, trail;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 activity;  // The shade, and the heat.

float heat_of(float shade) {
  vec2 place = gl_FragCoord.xy + earlier_offset;
  if (any(lessThan(place, vec2(0.0))) || any(greaterThan(place, earlier_size))) return 0.0;
  vec2 before = texelFetch(earlier, ivec2(place), 0).rg;
  float change = abs(shade - before.x);
  if (elapsed == 0.0) return change > 0.0 ? 0.0 : before.y;  // An edit leaves no trail.
  // The subtraction lets eight bits cool all the way to zero.
  return max(before.y * 0.88 - 0.004, min(change * (1.0 + 0.9 * level), 1.0));
}

// Settled ash is about 3% alive and a young soup 20 to 40%, so the ramp is spent below a half.
// What has settled stays dim, and what still changes glows.
vec3 by_density(float shade, float heat) {
  float density = pow(min(2.0 * shade, 1.0), level < 3.0 ? 1.3 : 0.75);
  vec3 settled = mix(sparse, alive, density);
  vec3 glowing = mix(alive, active_colour, density * density);
  return mix(settled, glowing, 0.85 * heat * heat);
}

void main() {
  float shade = texelFetch(shades, ivec2(gl_FragCoord.xy), 0).r;
  float heat = heat_of(shade);
  activity = vec2(shade, heat);
  if (shade == 0.0) {
    colour = vec4(mix(dead, trail, 0.8 * heat), 0.0);
  } else if (level == 0.0) {
    colour = vec4(mix(alive, active_colour, 0.85 * heat * heat), 1.0);
  } else {
    colour = vec4(by_density(shade, heat), 1.0);
  }
}
