#include "core/formats/gif.hpp"

#include <cgif.h>
#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <unordered_map>

#include "core/error.hpp"
#include "core/units.hpp"

namespace warplife {
namespace {

constexpr int64_t largest_field = std::numeric_limits<uint16_t>::max();

struct Indexed {
  std::vector<uint8_t> palette;  // RGB
  std::vector<uint8_t> indices;
};

// Merges colours that differ only in their lowest bits. None if over 256 remain.
std::optional<Indexed> indexed(const Image& frame, int dropped_bits) {
  Indexed result{.indices = std::vector<uint8_t>(frame.size.cells())};
  std::unordered_map<uint32_t, uint8_t> known;
  const uint32_t mask = (0xFFU << dropped_bits & 0xFF) * 0x010101;
  uint32_t previous = ~0U;
  uint8_t previous_index = 0;
  const uint8_t* pixel = frame.pixels.data();
  for (uint8_t& index : result.indices) {
    if (const uint32_t colour = (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) & mask;
        colour != previous) {
      const auto [entry, is_new] = known.try_emplace(colour, known.size());
      if (known.size() > 256) return std::nullopt;
      if (is_new) result.palette.insert(result.palette.end(), pixel, pixel + 3);
      previous = colour;
      previous_index = entry->second;
    }
    index = previous_index;
    pixel += frame.channels;
  }
  return result;
}

}  // namespace

GifEncoder::GifEncoder(Size size) : size_(size), gif_(nullptr, cgif_close) {
  if (!whole(size).empty() && std::max(size.width, size.height) <= largest_field) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = size.width;
    config.height = size.height;
    config.pContext = &file_;
    config.pWriteFn = [](void* file, const uint8_t* bytes, size_t count) {
      static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(bytes), count);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
  }
  if (!gif_) throw Error(fmt::format("cannot make a GIF of {} pixels", format_size(size)));
}

void GifEncoder::add_frame(const Image& frame, std::chrono::milliseconds delay) {
  if (frame.size != size_ || frame.channels < 3) {
    throw Error(fmt::format("every frame of the GIF must be {}, in colour", format_size(size_)));
  }
  std::optional<Indexed> colours;
  for (int dropped_bits = 0; !colours; ++dropped_bits) colours = indexed(frame, dropped_bits);
  CGIF_FrameConfig config{};
  config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
  config.pLocalPalette = colours->palette.data();
  config.numLocalPaletteEntries = colours->palette.size() / 3;
  config.pImageData = colours->indices.data();
  // Browsers slow a delay under 2 down to 10.
  config.delay = std::clamp<int64_t>((delay.count() + 5) / 10, 2, largest_field);
  if (cgif_addframe(gif_.get(), &config) != CGIF_OK) throw Error("cannot add a frame to the GIF");
}

std::string GifEncoder::finish() && {
  if (cgif_close(gif_.release()) != CGIF_OK) throw Error("cannot finish the GIF, or it is empty");
  return std::move(file_);
}

}  // namespace warplife
