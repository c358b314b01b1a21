#include "gpu/device_image.hpp"

#include <bit>
#include <mutex>

namespace warplife::gpu {
namespace {

struct SpareBuffers {
  std::mutex mutex;
  std::vector<DeviceBuffer> buffers;
};

SpareBuffers& spares() {
  static auto& shared = *new SpareBuffers;  // Never destroyed: CUDA may shut down first.
  return shared;
}

uint64_t words_of_shades(Size size) { return divide_up(size.cells(), 2); }

template <typename Texel>
std::vector<Texel> on_host(const Texel* texels, Size size) {
  std::vector<Texel> copied(size.cells());
  Stream(Stream::For::window).copy(copied.data(), texels, copied.size() * sizeof(Texel));
  return copied;
}

}  // namespace

DeviceImage::DeviceImage(Size size, bool coloured) : ViewImage(size), coloured_(coloured) {
  {
    const std::scoped_lock lock(spares().mutex);
    if (!spares().buffers.empty()) {
      buffer_ = std::move(spares().buffers.back());
      spares().buffers.pop_back();
    }
  }
  buffer_.reserve(std::bit_ceil<uint64_t>((words_of_shades(size) + (coloured ? size.cells() : 0)) *
                                          sizeof(uint32_t)));
}

DeviceImage::~DeviceImage() {
  const std::scoped_lock lock(spares().mutex);
  spares().buffers.push_back(std::move(buffer_));
}

std::vector<Shade> DeviceImage::shades() const { return on_host(texels(), size()); }

uint32_t* DeviceImage::texel_colours() const {
  return buffer_.as<uint32_t>() + words_of_shades(size());
}

std::vector<uint32_t> DeviceImage::colours() const {
  return coloured_ ? on_host(texel_colours(), size()) : std::vector<uint32_t>{};
}

}  // namespace warplife::gpu
