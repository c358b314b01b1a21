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

// Where it goes, with its caption. Empty if the viewport is too small for one.
Rect inset_place(Rect viewport, double scale);

// Whether cells are too small at this zoom to do without a magnifier.
bool needs_magnifier(double zoom, double scale);

// None if it has nothing to show: a map of no cells but those in view, or a magnifier far from any.
// One who is `aiming` at single cells gets the magnifier even so.
std::optional<Inset> inset_for(const render::Camera& main, const Status& status, Place pointer,
                               double scale, bool aiming = false);

}  // namespace warplife
