// Fitting cells into what the overlays leave free of the view.
#pragma once

#include <span>

#include "render/camera.hpp"

namespace warplife {

struct Fit {
  double zoom = 0;
  render::Pixel middle{};  // Where the middle of the cells goes.
};

// As large as can be, up to a zoom of `closest`, and then as near the middle as can be. An overlay
// that stands in the middle is being read, and is ignored. The cells must not be empty.
Fit clear_fit(const render::Camera& camera, std::span<const Rect> covered, const Box& cells,
              double closest);

}  // namespace warplife
