#version 330 core
// The colours of a rule's states, for the shaders that colour a view.

uniform bool has_states;
uniform sampler2D states;  // ViewImage::colours.
uniform bool light_ground;

// As render::state_colour_on. `plain` is for a rule with two states.
vec3 state_colour(ivec2 texel, vec3 plain) {
  if (!has_states) return plain;
  vec3 colour = texelFetch(states, texel, 0).rgb;
  float most = max(colour.r, max(colour.g, colour.b));
  float least = min(colour.r, min(colour.g, colour.b));
  return light_ground ? colour + 1.0 - most - least : colour;
}
