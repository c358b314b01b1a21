// A view in device memory, on its way from the simulation's thread to the window's.
#pragma once

#include "core/life/view.hpp"
#include "gpu/resources.hpp"

namespace warplife::gpu {

// One is made for every frame, and cudaFree waits for the whole GPU, so buffers are reused.
class DeviceImage final : public ViewImage, public std::enable_shared_from_this<DeviceImage> {
 public:
  explicit DeviceImage(Size size);
  ~DeviceImage() override;

  Shade* texels() const { return buffer_.as<Shade>(); }
  std::vector<Shade> shades() const override;

 private:
  DeviceBuffer buffer_;
};

}  // namespace warplife::gpu
