// A picture for people, and its PNG form.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/geometry.hpp"

namespace warplife {

struct Image {
  Size size;
  int channels = 3;             // 1 is grey, 3 is RGB, and 4 is RGBA.
  std::vector<uint8_t> pixels;  // From the top row down, unpadded.
};

// The contents of a PNG file, for write_atomically.
std::string encode_png(const Image& image);

}  // namespace warplife
