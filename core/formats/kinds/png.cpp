// PNG: written at a pixel a cell, black on white, which Golly opens as a pattern.
#include <fmt/format.h>

#include <bit>

#include "core/formats/format.hpp"
#include "core/formats/image.hpp"

namespace warplife::formats {
namespace {

// The picture is held at a byte a pixel, and libpng by default refuses a longer side.
constexpr int64_t most_pixels = int64_t{1} << 28;
constexpr int64_t longest_side = 1'000'000;

Losses write(const Pattern& pattern, const ByteSink& sink) {
  const Size cells = enclosing(whole(pattern.cells.size()), {0, 0, 1, 1}).size();
  int64_t scale = 1;
  Size size = cells;
  while (size.cells() > most_pixels || std::max(size.width, size.height) > longest_side) {
    scale *= 2;
    size = {divide_up(cells.width, scale), divide_up(cells.height, scale)};
  }
  Image image{.size = size, .channels = 1, .pixels = std::vector<uint8_t>(size.cells(), 255)};
  const int shift = std::countr_zero(static_cast<uint64_t>(scale));
  for (int64_t y = 0; y < pattern.cells.size().height; ++y) {
    for (int64_t x = 0; x < cells.width; x += 64) {
      for (uint64_t live = pattern.cells.cells(x, y); live != 0; live &= live - 1) {
        image.pixels[(y >> shift) * size.width + ((x + std::countr_zero(live)) >> shift)] = 0;
      }
    }
  }
  sink(encode_png(image));

  Losses losses = board_losses(pattern);
  if (pattern.description != Description{}) losses.emplace_back("the comments");
  if (scale > 1) losses.push_back(fmt::format("this many cells (a pixel is {0}x{0})", scale));
  return losses;
}

}  // namespace

Format png_format() { return {.extension = ".png", .write = write}; }

}  // namespace warplife::formats
