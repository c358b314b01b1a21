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

}  // namespace

DeviceImage::DeviceImage(Size size) : ViewImage(size) {
  {
    const std::scoped_lock lock(spares().mutex);
    if (!spares().buffers.empty()) {
      buffer_ = std::move(spares().buffers.back());
      spares().buffers.pop_back();
    }
  }
  buffer_.reserve(std::bit_ceil<uint64_t>(size.cells() * sizeof(Shade)));
}

DeviceImage::~DeviceImage() {
  const std::scoped_lock lock(spares().mutex);
  spares().buffers.push_back(std::move(buffer_));
}

std::vector<Shade> DeviceImage::shades() const {
  std::vector<Shade> on_host(size().cells());
  Stream(Stream::For::window).copy(on_host.data(), texels(), on_host.size() * sizeof(Shade));
  return on_host;
}

}  // namespace warplife::gpu
