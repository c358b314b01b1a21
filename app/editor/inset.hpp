#pragma once

#include <optional>

#include "core/simulation/status.hpp"
#include "render/camera.hpp"

namespace warplife {

// The other scale, in a corner of the view.
struct Inset {
  render::Camera camera;
  bool is_map = false;  // Else it is a magnifier.
};

// None where the main view already shows both single cells and all there is.
std::optional<Inset> inset_for(const render::Camera& main, const Status& status, Place pointer,
                               double scale);

}  // namespace warplife
