#include "core/formats/thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include "core/life/state_looks.hpp"
#include "core/life/states.hpp"

namespace warplife {

Thumbnail thumbnail_of(const Pattern& pattern, Size room) {
  const Box bounds = pattern.cells.bounds();
  if (bounds.empty()) return {};
  // A view's levels are powers of two, so one a little too large is then shrunk to fit.
  const int level =
      std::max(bit_width(std::max<Int>(bounds.width / room.width, bounds.height / room.height)),
               1) -
      1;
  const View view = coloured_view(pattern.cells, bounds, level, pattern.spec().rule);
  const Size given = view.image->size();
  const std::vector<Shade> shades = view.image->shades();
  const std::vector<uint32_t> colours = view.image->colours();
  const double zoom =
      std::min({1.0, ratio(room.width, given.width), ratio(room.height, given.height)});
  const auto shrunk = [=](int64_t side) { return std::max<int64_t>(std::llround(side * zoom), 1); };

  Thumbnail thumbnail{.size = {shrunk(given.width), shrunk(given.height)}};
  const auto [width, height] = thumbnail.size;
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      int64_t sum = 0;
      int64_t count = 0;
      ColourMix mix;
      for (int64_t v = y * given.height / height; v < (y + 1) * given.height / height; ++v) {
        for (int64_t u = x * given.width / width; u < (x + 1) * given.width / width; ++u, ++count) {
          const int64_t texel = v * given.width + u;
          sum += shades[texel];
          if (!colours.empty()) mix.add(colours[texel], shades[texel]);
        }
      }
      thumbnail.shades.push_back(in_a_byte(divide_up(sum, count)));
      if (!colours.empty()) thumbnail.colours.push_back(mix.mean());
    }
  }
  return thumbnail;
}

}  // namespace warplife
