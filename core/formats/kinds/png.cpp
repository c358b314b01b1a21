// PNG: a pixel a cell, black on white, which Golly too opens as a pattern.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "core/base/error.hpp"
#include "core/base/units.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"
#include "core/images/image.hpp"

namespace warplife::formats {
namespace {

// A viewer holds the picture at a byte a pixel or more, and libpng by default refuses a longer
// side.
constexpr int64_t most_pixels = int64_t{1} << 28;
constexpr int64_t longest_side = 1'000'000;

std::string all_of(const ByteSource& source) {
  std::string file;
  std::vector<char> chunk(size_t{1} << 16);
  while (const size_t count = source(chunk)) {
    make_room(file, file.size() + count, "the PNG file");
    file.append(chunk.data(), count);
  }
  return file;
}

// In grey, on a white ground.
Image decode(std::string_view file, const Reading& reading) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> cleanup(&png, png_image_free);
  const auto require = [&png](int succeeded) {
    if (succeeded == 0) throw Error(fmt::format("the PNG cannot be read: {}", png.message));
  };
  require(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  Image image{.size = {png.width, png.height}, .channels = 1};
  reading.check_size(image.size);
  check_buffer_fits(fmt::format("a picture of {} pixels", format_size(image.size)),
                    image.size.cells());
  image.pixels.assign(image.size.cells(), 255);
  png.format = PNG_FORMAT_GRAY;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

void read(const ByteSource& source, Reading& reading) {
  const Image image = decode(all_of(source), reading);
  const auto [width, height] = image.size;
  Canvas canvas;
  bool shaded = false;
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; x += 64) {
      uint64_t word = 0;
      for (int64_t bit = 0; bit < std::min<int64_t>(64, width - x); ++bit) {
        const uint8_t grey = image.pixels[y * width + x + bit];
        word |= uint64_t{grey < 128} << bit;
        shaded = shaded || (grey != 0 && grey != 255);
      }
      canvas.add_word({x, y}, word);
    }
  }
  if (shaded) reading.warn("the picture is not black and white: its dark pixels became live cells");
  reading.centre(canvas, image.size);
}

Losses write(const Pattern& pattern, const ByteSink& sink) {
  const Size cells = enclosing(whole(pattern.cells.size()), {0, 0, 1, 1}).size();
  int64_t scale = 1;
  Size size = cells;
  while (size.cells() > most_pixels || std::max(size.width, size.height) > longest_side) {
    scale *= 2;
    size = {divide_up(cells.width, scale), divide_up(cells.height, scale)};
  }
  const int shift = std::countr_zero(static_cast<uint64_t>(scale));
  std::vector<uint8_t> pixels(size.width);
  const auto draw_row = [&](int64_t row) {
    std::ranges::fill(pixels, 255);
    const int64_t bottom = std::min((row + 1) * scale, pattern.cells.size().height);
    for (int64_t y = row * scale; y < bottom; ++y) {
      for (int64_t x = 0; x < cells.width; x += 64) {
        for (uint64_t live = pattern.cells.cells(x, y); live != 0; live &= live - 1) {
          pixels[(x + std::countr_zero(live)) >> shift] = 0;
        }
      }
    }
    return std::span(pixels);
  };
  write_png(size, 1, draw_row, sink);

  Losses losses = board_losses(pattern);
  if (pattern.description != Description{}) losses.emplace_back("the comments");
  if (scale > 1) losses.push_back(fmt::format("this many cells (a pixel is {0}x{0})", scale));
  return losses;
}

}  // namespace

Format png_format() {
  return {.signature = "\x89PNG",
          .read_bytes = read,
          .extension = ".png",
          .write = write,
          .is_picture = true};
}

}  // namespace warplife::formats
