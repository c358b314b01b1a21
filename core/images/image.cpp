#include "core/images/image.hpp"

#include <fmt/format.h>
#include <png.h>

#include "core/base/error.hpp"
#include "core/base/units.hpp"

namespace warplife {

std::string encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION};
  png.width = image.size.width;
  png.height = image.size.height;
  png.format = image.channels == 1   ? PNG_FORMAT_GRAY
               : image.channels == 3 ? PNG_FORMAT_RGB
                                     : PNG_FORMAT_RGBA;
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string file(length, '\0');
  if (whole(image.size).empty() ||
      png_image_write_to_memory(&png, file.data(), &length, 0, image.pixels.data(), 0, nullptr) ==
          0) {
    throw Error(fmt::format("cannot make a PNG of {} pixels", format_size(image.size)));
  }
  file.resize(length);
  return file;
}

}  // namespace warplife
