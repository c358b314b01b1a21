#include "core/images/image.hpp"

#include <fmt/format.h>
#include <png.h>

#include "core/base/error.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

// Exceptions, a sink's or fail's, leave libpng as its own longjmp would.
struct PngWriter {
  PngWriter() = default;
  ~PngWriter() { png_destroy_write_struct(&png, &info); }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  [[noreturn]] static void fail(png_struct* /*png*/, const char* cause) {
    throw Error(fmt::format("cannot make a PNG: {}", cause));
  }

  static void send(png_struct* png, png_byte* bytes, size_t count) {
    (*static_cast<ByteSink*>(png_get_io_ptr(png)))({reinterpret_cast<const char*>(bytes), count});
  }

  png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                            [](png_struct*, const char*) {});
  png_info* info = png_create_info_struct(png);
};

}  // namespace

void write_png(Size size, int channels, const PixelRows& rows, const ByteSink& sink) {
  if (whole(size).empty()) {
    throw Error(fmt::format("cannot make a PNG of {} pixels", format_size(size)));
  }
  const PngWriter writer;
  if (writer.info == nullptr) throw OutOfMemory("there is no memory left to make a PNG");
  ByteSink target = std::cref(sink);
  png_set_write_fn(writer.png, &target, PngWriter::send, [](png_struct*) {});
  const int colours = channels == 1   ? PNG_COLOR_TYPE_GRAY
                      : channels == 3 ? PNG_COLOR_TYPE_RGB
                                      : PNG_COLOR_TYPE_RGBA;
  png_set_IHDR(writer.png, writer.info, size.width, size.height, 8, colours, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(writer.png, writer.info);
  for (int64_t y = 0; y < size.height; ++y) png_write_row(writer.png, rows(y).data());
  png_write_end(writer.png, writer.info);
}

std::string encode_png(const Image& image) {
  const int64_t stride = image.size.width * image.channels;
  std::string file;
  write_png(
      image.size, image.channels,
      [&](int64_t y) { return std::span(image.pixels).subspan(y * stride, stride); },
      [&file](std::string_view bytes) { file += bytes; });
  return file;
}

}  // namespace warplife
