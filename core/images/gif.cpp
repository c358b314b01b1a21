#include "core/images/gif.hpp"

#include <fmt/format.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

constexpr int64_t largest_field = std::numeric_limits<uint16_t>::max();

struct Indexed {
  std::vector<GifColorType> palette;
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
      if (is_new) result.palette.push_back({pixel[0], pixel[1], pixel[2]});
      previous = colour;
      previous_index = entry->second;
    }
    index = previous_index;
    pixel += frame.channels;
  }
  return result;
}

void require(int result) {
  if (result != GIF_OK) throw Error("cannot encode the GIF");
}

int append(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

void loop_for_ever(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<uint8_t, 3> no_limit = {1, 0, 0};
  require(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  require(EGifPutExtensionBlock(gif, application.size(), application.data()));
  require(EGifPutExtensionBlock(gif, no_limit.size(), no_limit.data()));
  require(EGifPutExtensionTrailer(gif));
}

}  // namespace

GifEncoder::GifEncoder(Size size)
    : size_(size), gif_(EGifOpen(&file_, append, nullptr), [](GifFileType* gif) {
        EGifCloseFile(gif, nullptr);
      }) {
  if (!gif_ || whole(size).empty() || std::max(size.width, size.height) > largest_field) {
    throw Error(fmt::format("cannot make a GIF of {} pixels", format_size(size)));
  }
  EGifSetGifVersion(gif_.get(), /*gif89=*/true);
  require(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
  loop_for_ever(gif_.get());
}

void GifEncoder::add_frame(const Image& frame, Seconds delay) {
  if (frame.size != size_ || frame.channels < 3) {
    throw Error(fmt::format("every frame of the GIF must be {}, in colour", format_size(size_)));
  }
  std::optional<Indexed> colours;
  for (int dropped_bits = 0; !colours; ++dropped_bits) colours = indexed(frame, dropped_bits);
  const int bits = GifBitSize(colours->palette.size());
  colours->palette.resize(size_t{1} << bits);
  const ColorMapObject palette{
      .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours->palette.data()};

  // Browsers slow a delay under 2 down to 10.
  hundredths_owed_ += 100 * delay.count();
  const int hundredths = std::clamp<int64_t>(std::llround(hundredths_owed_), 2, largest_field);
  hundredths_owed_ -= hundredths;
  const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                     .DelayTime = hundredths,
                                     .TransparentColor = NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  require(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  require(EGifPutImageDesc(gif_.get(), 0, 0, size_.width, size_.height, false, &palette));
  for (int64_t y = 0; y < size_.height; ++y) {
    require(EGifPutLine(gif_.get(), &colours->indices[y * size_.width], size_.width));
  }
  has_frames_ = true;
}

std::string GifEncoder::finish() && {
  if (!has_frames_) throw Error("the GIF has no frames");
  gif_.reset();
  return std::move(file_);
}

}  // namespace warplife
