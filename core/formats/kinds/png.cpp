// PNG: a pixel a cell, black on white, which Golly too opens as a pattern. States are
// drawn in their colours, on black.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"
#include "core/images/image.hpp"
#include "core/life/states.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife::formats {
namespace {

// A viewer holds the picture at a byte a pixel or more, and libpng by default refuses a longer
// side.
constexpr int64_t most_pixels = int64_t{1} << 28;
constexpr int64_t longest_side = 1'000'000;

constexpr int64_t most_pixels_per_byte = int64_t{8} * 1032;  // At a bit each, and deflate's best.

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
Image decode(std::string_view file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> cleanup(&png, png_image_free);
  const auto require = [&png](int succeeded) {
    if (succeeded == 0) throw Error(fmt::format("the PNG cannot be read: {}", png.message));
  };
  require(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  Image image{.size = {png.width, png.height}, .channels = 1};
  const std::string picture = fmt::format("a picture of {} pixels", format_size(image.size));
  require_host_bytes(image.size.cells(), picture);
  if (image.size.cells() / most_pixels_per_byte > std::ssize(file)) {
    throw Error(fmt::format("the PNG cannot be read: it is too short for {}", picture));
  }
  image.pixels.assign(image.size.cells(), 255);
  png.format = PNG_FORMAT_GRAY;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

void read(const ByteSource& source, Reading& reading) {
  const Image image = decode(all_of(source));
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
  reading.centre(canvas.cells(), {width, height});
}

// In these three, a pixel is 2^level cells a side, counted from the frame's corner.
void write_bitmap(const Bitmap& cells, Size size, int level, const ByteSink& sink) {
  std::vector<uint8_t> pixels(size.width);
  const auto draw_row = [&](int64_t row) {
    std::ranges::fill(pixels, 255);
    const int64_t bottom = std::min((row + 1) << level, cells.size().height);
    for (int64_t y = row << level; y < bottom; ++y) {
      for (int64_t x = 0; x < cells.size().width; x += 64) {
        for (uint64_t live = cells.cells(x, y); live != 0; live &= live - 1) {
          pixels[(x + std::countr_zero(live)) >> level] = 0;
        }
      }
    }
    return std::span(pixels);
  };
  write_png(size, 1, draw_row, sink);
}

void write_tree(const Cells& cells, Size size, int level, const ByteSink& sink) {
  constexpr int64_t band_rows = tree::tile_side;
  // A view's texels follow the tree's own squares, so those must start at the corner.
  tree::Arrays nodes;
  tree::Square square{.level = level + bit_width(size.width + size.height + band_rows),
                      .corner = cells.frame().corner()};
  square.id = tree::realigned(nodes, cells.plant(nodes), square.corner, square.level);
  std::vector<uint8_t> band;
  const auto draw_row = [&](int64_t row) {
    if (row % band_rows == 0) {
      const Box area{0, Int(row) << level, Int(size.width) << level, Int(band_rows) << level};
      const View view = tree::view(nodes, square, area.moved(square.corner), level);
      band.assign(size.width * band_rows, 255);
      if (view.image) {
        std::ranges::transform(view.image->shades(), band.begin(),
                               [](Shade shade) { return shade == 0 ? 255 : 0; });
      }
    }
    return std::span(band).subspan(row % band_rows * size.width, size.width);
  };
  write_png(size, 1, draw_row, sink);
}

void write_colours(const Pattern& pattern, Size size, int level, const ByteSink& sink) {
  constexpr int channels = 3;
  const int64_t band_rows = std::clamp<int64_t>((1 << 20) / size.width, 1, size.height);
  const Cells cells = pattern.cells.moved(-pattern.cells.frame().corner());
  std::vector<uint32_t> band;
  std::vector<uint8_t> pixels(size.width * channels);
  const auto draw_row = [&](int64_t row) {
    if (row % band_rows == 0) {
      const Box area{0, Int(row) << level, Int(size.width) << level, Int(band_rows) << level};
      const View view = coloured_view(cells, area, level, *pattern.rule);
      band = view.image ? view.image->colours() : std::vector<uint32_t>(size.width * band_rows);
    }
    auto pixel = pixels.begin();
    for (const uint32_t colour :
         std::span(band).subspan(row % band_rows * size.width, size.width)) {
      for (const int shift : {16, 8, 0}) *pixel++ = colour >> shift & 255;
    }
    return std::span(pixels);
  };
  write_png(size, channels, draw_row, sink);
}

Losses write(const Pattern& pattern, const ByteSink& sink) {
  const Box& frame = pattern.cells.frame();
  const Box cells = frame.empty() ? Box{0, 0, 1, 1} : frame.moved(-frame.corner());
  int level = 0;
  Box pixels = cells;
  while (pixels.cells() > most_pixels || std::max(pixels.width, pixels.height) > longest_side) {
    pixels = texels_over(cells, ++level);
  }
  if (pattern.spec().rule.states() > 2) {
    write_colours(pattern, size_of(pixels), level, sink);
  } else if (const Bitmap* bitmap = pattern.cells.dense()) {
    write_bitmap(*bitmap, size_of(pixels), level, sink);
  } else {
    write_tree(pattern.cells, size_of(pixels), level, sink);
  }

  Losses losses = board_losses(pattern);
  if (pattern.description != Description{}) losses.emplace_back("the comments");
  if (level > 0) {
    losses.push_back(level <= 30 ? fmt::format("this many cells (a pixel is {0}x{0})", 1 << level)
                                 : fmt::format("this many cells (a pixel is 2^{} a side)", level));
  }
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
