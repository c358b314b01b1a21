#version 330 core
// Colours a view of single cells: the newly born are bright, and the dead leave a trail. With more
// than two states, a colour must mean a state, so there is none of that.

uniform sampler2D shades;
uniform vec2 margin;
uniform vec2 view_texels;
uniform sampler2D earlier;  // An earlier view's `activity`, of any level.
uniform vec2 earlier_offset;
uniform float earlier_scale;
uniform vec2 earlier_size;  // Zero if there is none.
uniform float elapsed;      // 1 if generations passed since then, else 0.
uniform bool has_states;
uniform vec3 dead, alive, active_colour, trail;

layout(location = 0) out vec4 activity;  // The shade, and the heat.
layout(location = 1) out vec4 colour;

vec3 state_colour(ivec2 texel, vec3 plain);  // From states.glsl.

float heat_of(float shade) {
  vec2 place = gl_FragCoord.xy * earlier_scale + earlier_offset;
  if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, earlier_size))) return 0.0;
  vec2 before = texelFetch(earlier, ivec2(place), 0).rg;
  if (earlier_scale != 1.0) return shade * before.y;  // The live cells of a fire seen from afar.
  float change = abs(shade - before.x);
  if (elapsed == 0.0) return change > 0.0 ? 0.0 : before.y;  // An edit leaves no trail.
  return max(before.y * 0.88 - 0.004, change);
}

void main() {
  vec2 texel = gl_FragCoord.xy - margin;
  bool in_view = all(greaterThan(texel, vec2(0.0))) && all(lessThan(texel, view_texels));
  float shade = in_view ? texelFetch(shades, ivec2(texel), 0).r : 0.0;
  float heat = heat_of(shade);
  activity = vec4(shade, heat, 0.0, 0.0);
  vec3 fresh = mix(alive, active_colour, 0.85 * heat * heat);
  colour = shade == 0.0 ? vec4(mix(dead, trail, has_states ? 0.0 : 0.8 * heat), 0.0)
                        : vec4(state_colour(ivec2(texel), fresh), 1.0);
}
