#version 330 core
// Finds what has not settled, in a view whose texels are squares of cells.
//
// Nearly all ash repeats every six generations. So a texel is compared with itself a multiple of six
// generations ago, whatever the step, and warms if its count differs. The rare oscillators of period
// 5, 15 or 30 are found out more slowly, by a view from a multiple of thirty ago.

struct Earlier {
  vec2 offset;  // Of this target's corner, in its texels.
  vec2 size;    // Zero if there is no such view.
};

uniform sampler2D shades;
uniform vec2 margin;
uniform vec2 view_texels;
uniform float level;
uniform float elapsed;  // 1 if generations passed since the earlier view, else 0.
uniform float cooling;  // The share of its heat that a texel loses in one view.

uniform sampler2D earlier;  // An earlier view's `activity`, of any level.
uniform vec2 earlier_offset;
uniform float earlier_scale;
uniform vec2 earlier_size;

uniform sampler2D six_ago_shades, thirty_ago_shades;
uniform Earlier six_ago, thirty_ago;

// The shade to show, the heat, the evidence of a long period, and whether it has settled.
layout(location = 0) out vec4 activity;
// What gather.frag averages: the shade's root, whether it is occupied, the glow, and the shade.
layout(location = 1) out vec4 light;

bool inside(vec2 place, vec2 size) {
  return all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, size));
}

// Negative if that view does not tell.
float shade_in(sampler2D image, Earlier view) {
  vec2 place = gl_FragCoord.xy + view.offset;
  return inside(place, view.size) ? texelFetch(image, ivec2(place), 0).r : -1.0;
}

float glow_of(vec4 state) { return state.z > 0.9 ? 0.0 : state.y; }

vec4 earlier_at(vec2 place) {
  return inside(place, earlier_size) ? texelFetch(earlier, ivec2(place), 0) : vec4(0.0);
}

// On another grid only the glow carries over: the strongest of the texels that became this one.
vec4 inherited(float shade) {
  vec2 middle = gl_FragCoord.xy * earlier_scale + earlier_offset;
  if (earlier_scale == 1.0 && fract(earlier_offset) == vec2(0.0)) return earlier_at(middle);
  float across = clamp(earlier_scale, 1.0, 4.0);
  float glow = 0.0;
  for (float y = 0.5; y < across; ++y) {
    for (float x = 0.5; x < across; ++x) {
      glow = max(glow, glow_of(earlier_at(middle + (vec2(x, y) / across - 0.5) * earlier_scale)));
    }
  }
  return vec4(shade, shade > 0.0 ? glow : 0.0, 0.0, 0.0);
}

// A glider that crosses into a large square is a spark, and a few dozen cells are a blaze.
float warmed(float heat, float change) {
  float cells = change * exp2(2.0 * min(level, 8.0));
  float blaze = cells / (cells + 0.6 * min(level, 7.0));
  return blaze > heat ? mix(heat, blaze, 0.55) : max(mix(heat, blaze, cooling) - 0.006, 0.0);
}

void main() {
  vec2 texel = gl_FragCoord.xy - margin;
  float shade = inside(texel, view_texels) ? texelFetch(shades, ivec2(texel), 0).r : 0.0;
  activity = inherited(shade);

  float then = shade_in(six_ago_shades, six_ago);
  if (elapsed == 0.0) {
    if (shade != then) activity.w = 0.0;  // An edit shows at once.
  } else if (then >= 0.0) {
    activity.y = warmed(activity.y, abs(shade - then));
    // An oscillator may leave a texel empty for a phase or two, but not for long.
    activity.w = activity.y > 0.0 ? 0.0 : shade > 0.0 ? 1.0 : activity.w - 0.03;
  }
  // In a small square, counts agree by chance too often.
  float long_ago = level >= 3.0 ? shade_in(thirty_ago_shades, thirty_ago) : -1.0;
  if (long_ago >= 0.0) activity.z = shade == long_ago && activity.y > 0.0 ? activity.z + 0.5 : 0.0;

  // What has settled shows its fullest phase, so that it does not twinkle.
  activity.x = activity.w > 0.0 ? max(activity.x, shade) : shade;
  light = vec4(sqrt(activity.x), activity.x > 0.0 ? 1.0 : 0.0, glow_of(activity), activity.x);
}
