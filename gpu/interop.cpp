// CUDA-OpenGL interop: a kernel writes each view into the window's texture, through a surface.
#include <cuda_gl_interop.h>
#include <fmt/format.h>

#include "core/base/error.hpp"
#include "gpu/board/operations.hpp"
#include "gpu/device.hpp"
#include "gpu/device_image.hpp"
#include "gpu/gpu.hpp"

namespace warplife::gpu {
namespace {

// While it is mapped the texture is CUDA's. Unmapping makes OpenGL wait for the stream's work, so
// the host never has to.
class Mapping {
 public:
  Mapping(cudaGraphicsResource_t resource, cudaStream_t stream)
      : resource_(resource), stream_(stream) {
    check(cudaGraphicsMapResources(1, &resource_, stream_), "map the window's texture");
  }
  ~Mapping() { cudaGraphicsUnmapResources(1, &resource_, stream_); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  // It may be another array after each mapping.
  cudaArray_t array() const {
    cudaArray_t mapped = nullptr;
    check(cudaGraphicsSubResourceGetMappedArray(&mapped, resource_, 0, 0), "reach the texture");
    return mapped;
  }

 private:
  cudaGraphicsResource_t resource_;
  cudaStream_t stream_;
};

class SurfaceWriter final : public TextureWriter {
 public:
  explicit SurfaceWriter(unsigned texture) {
    cudaGraphicsResource_t resource = nullptr;
    check(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                                      cudaGraphicsRegisterFlagsSurfaceLoadStore),
          "share the window's texture");
    resource_.reset(resource);
  }

  ~SurfaceWriter() override { retire_last_write(); }

  void write(const ViewImage& image) override { write_part(image, &DeviceImage::texels); }
  void write_colours(const ViewImage& image) override {
    write_part(image, &DeviceImage::texel_colours);
  }

 private:
  template <typename Texel>
  void write_part(const ViewImage& image, Texel* (DeviceImage::*part)() const) {
    const ProfilerRange range("write texture");
    retire_last_write();
    const Mapping mapping(resource_.get(), stream_.get());
    cudaResourceDesc description{};
    description.resType = cudaResourceTypeArray;
    description.res.array.array = mapping.array();
    check(cudaCreateSurfaceObject(&surface_, &description), "write to the texture");
    image_ = dynamic_cast<const DeviceImage&>(image).shared_from_this();
    write_surface(((*image_).*part)(), image_->size(), surface_, stream_.get());
  }

  // The kernel needs its surface and its image until it has run, which is long before the next
  // frame.
  void retire_last_write() {
    if (!image_) return;
    cudaStreamSynchronize(stream_.get());
    cudaDestroySurfaceObject(surface_);
    image_.reset();
  }

  Stream stream_{Stream::For::window};
  Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
  cudaSurfaceObject_t surface_ = 0;
  std::shared_ptr<const DeviceImage> image_;
};

}  // namespace

std::unique_ptr<TextureWriter> share_texture(unsigned texture) {
  if (const std::optional<std::string> reason = device_unavailable()) throw Error(*reason);
  try {
    return std::make_unique<SurfaceWriter>(texture);
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format(
        "{}. Another GPU probably draws the window. On a hybrid laptop, start warplife with "
        "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia; WSL2 and remote displays "
        "have no interop",
        error.what()));
  }
}

}  // namespace warplife::gpu
