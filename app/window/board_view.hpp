// Brings the simulation's views into a texture: by CUDA-OpenGL interop where that works, else by
// copying them through the host.
#pragma once

#include <memory>
#include <string>

#include "app/session/session.hpp"
#include "core/life/world.hpp"
#include "gpu/gpu.hpp"
#include "render/passes.hpp"

namespace warplife {

class BoardView {
 public:
  explicit BoardView(Size capacity);

  // Does nothing if this is already shown. If the view cannot be had, the last one stays.
  void show(render::Passes& passes, const View& view, const Int& generation,
            const render::Palette& palette, bool trails);

  // The next view gets no trails or glow from those so far.
  void forget() { forgotten_ = true; }

  Size capacity() const { return capacity_; }
  const render::BoardTexture& texture() const { return texture_; }
  const std::shared_ptr<const ViewImage>& image() const { return image_; }
  const ViewPath& path() const { return path_; }

 private:
  void write(const ViewImage& image);

  Size capacity_;
  render::BoardTexture texture_;
  std::unique_ptr<gpu::TextureWriter> writer_;  // These go before their textures do.
  std::unique_ptr<gpu::TextureWriter> states_writer_;
  std::string interop_failure_;
  ViewPath path_;

  std::shared_ptr<const ViewImage> image_;
  render::Palette palette_{};
  bool trails_ = false;
  bool forgotten_ = false;
};

}  // namespace warplife
