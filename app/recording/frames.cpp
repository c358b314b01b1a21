#include "app/recording/frames.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/recording/options.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"

namespace warplife {
namespace {

constexpr int64_t margin = 2;  // Texels. Zoomed out, an engine's own may straddle two of these.
constexpr int64_t comfortable_side = 640;
constexpr int64_t largest_automatic_scale = 16;
constexpr int64_t longest_automatic_side = 2048;
constexpr int64_t least_scale_with_grid = 8;

using Rgb = std::array<uint8_t, 3>;

Rgb mixed(render::Colour from, render::Colour to, double share) {
  const auto channel = [&](int shift) {
    return static_cast<uint8_t>(
        std::lround(std::lerp(from >> shift & 255, to >> shift & 255, share)));
  };
  return {channel(16), channel(8), channel(0)};
}

// How far a texel is from the background to its colour. In few steps, so that a GIF holds them
// exactly. A lone cell is already half of the way.
double strength_of(uint8_t shade) {
  constexpr double steps = 15;
  constexpr double faintest = 0.5;
  constexpr double brightest_from = 96;
  return std::lerp(faintest, 1, std::round(steps * std::min(shade / brightest_from, 1.0)) / steps);
}

std::vector<Rgb> texels_within(const View& view, const Box& area, const Framing& framing,
                               const render::Palette& palette) {
  std::vector<Rgb> texels(framing.texels.cells(), mixed(palette.dead, palette.alive, 0));
  if (!view.image) return texels;
  const Place from_corner = view.origin - area.corner();
  const Rect given = rect_at(to_point({from_corner.x >> view.level, from_corner.y >> view.level}),
                             view.image->size());
  const Rect both = intersection(given, whole(framing.texels));
  const std::vector<Shade> shades = view.image->shades();
  const std::vector<uint32_t> colours = view.image->colours();
  for (int64_t y = both.y; y < both.bottom(); ++y) {
    for (int64_t x = both.x; x < both.right(); ++x) {
      const int64_t source = (y - given.y) * given.width + x - given.x;
      if (shades[source] == 0) continue;
      const render::Colour hue =
          colours.empty() ? palette.alive : state_colour_on(palette, colours[source]);
      texels[y * framing.texels.width + x] =
          mixed(palette.dead, hue, strength_of(in_a_byte(shades[source])));
    }
  }
  return texels;
}

}  // namespace

Framing framing_for(const Box& cells, std::optional<int64_t> scale) {
  const Int longest = std::max(cells.width, cells.height);
  if (scale && (longest + 2 * margin) * *scale > longest_recorded_side) {
    const auto pixels = [&](const Int& side) { return short_number((side + 2 * margin) * *scale); };
    throw Error(fmt::format(
        "the picture would be at least {}x{} pixels, for {}x{} cells at a scale of {}, and a side "
        "may have {}: take a smaller scale or none, or fewer generations",
        pixels(cells.width), pixels(cells.height), short_number(cells.width),
        short_number(cells.height), *scale, with_commas(longest_recorded_side)));
  }
  Framing framing;
  if (!scale && longest > 0) framing.level = bit_width((longest - 1) / longest_automatic_side);
  const auto texels = [&](const Int& side) {
    return to_int64((side - 1) >> framing.level) + 1 + 2 * margin;
  };
  framing.texels = {texels(cells.width), texels(cells.height)};
  framing.scale = scale.value_or(
      std::clamp<int64_t>(comfortable_side / texels(longest), 1, largest_automatic_scale));
  return framing;
}

Box area_round(const Framing& framing, const Box& cells) {
  const int level = framing.level;
  const Int width = Int(framing.texels.width) << level;
  const Int height = Int(framing.texels.height) << level;
  return {(cells.x - (width - cells.width) / 2) >> level << level,
          (cells.y - (height - cells.height) / 2) >> level << level, width, height};
}

Image paint(const View& view, const Box& area, const Framing& framing,
            const render::Palette& palette) {
  const Rgb line = mixed(palette.dead, palette.grid, 0.6);
  const std::vector<Rgb> texels = texels_within(view, area, framing, palette);
  const int64_t scale = framing.scale;
  const int64_t filled = scale >= least_scale_with_grid ? scale - 1 : scale;

  Image image{.size = framing.pixels()};
  require_host_bytes(image.size.cells() * image.channels, "a frame");
  image.pixels.resize(image.size.cells() * image.channels);
  auto pixel = image.pixels.begin();
  for (int64_t y = 0; y < image.size.height; ++y) {
    const Rgb* row = &texels[y / scale * framing.texels.width];
    const int64_t inside = y % scale < filled ? filled : 0;
    for (int64_t x = 0; x < framing.texels.width; ++x) {
      for (int64_t part = 0; part < scale; ++part) {
        pixel = std::ranges::copy(part < inside ? row[x] : line, pixel).out;
      }
    }
  }
  return image;
}

}  // namespace warplife
