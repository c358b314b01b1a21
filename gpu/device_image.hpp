// A view in device memory, on its way from the simulation's thread to the window's.
#pragma once

#include "core/life/view.hpp"
#include "gpu/resources.hpp"

namespace warplife::gpu {

// One is made for every frame, and cudaFree waits for the whole GPU, so buffers are reused.
class DeviceImage final : public ViewImage, public std::enable_shared_from_this<DeviceImage> {
 public:
  explicit DeviceImage(Size size, bool coloured = false);
  ~DeviceImage() override;

  Shade* texels() const { return buffer_.as<Shade>(); }
  std::vector<Shade> shades() const override;

  uint32_t* texel_colours() const;  // Only if it is coloured.
  bool coloured() const override { return coloured_; }
  std::vector<uint32_t> colours() const override;

 private:
  bool coloured_;
  DeviceBuffer buffer_;  // The shades, and then any colours.
};

}  // namespace warplife::gpu
