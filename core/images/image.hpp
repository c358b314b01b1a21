// A picture for people, and its PNG form.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/atomic_file.hpp"
#include "core/base/geometry.hpp"

namespace warplife {

struct Image {
  Size size;
  int channels = 3;             // 1 is grey, 3 is RGB, and 4 is RGBA.
  std::vector<uint8_t> pixels;  // From the top row down, unpadded.
};

// Gives the pixels of row y, which must last until the next call.
using PixelRows = std::function<std::span<const uint8_t>(int64_t y)>;

// Asks for each row once, from the top down, and holds only a few.
void write_png(Size size, int channels, const PixelRows& rows, const ByteSink& sink);

// The contents of a PNG file, for write_atomically.
std::string encode_png(const Image& image);

}  // namespace warplife
