#include "app/editor/navigation.hpp"

#include <algorithm>
#include <cmath>

namespace warplife {
namespace {

using render::Camera;

constexpr int64_t view_margin = 32;  // Texels. Requests also begin and end on multiples of it.
constexpr double closest_fit = 20;   // Pixels a cell, at 96 dpi.

}  // namespace

std::optional<Rect> border(const Status& status) {
  return status.spec.edges == Edges::open ? std::nullopt : std::optional(status.area);
}

void Navigation::take_over() {
  fitted_.reset();
  if (following_) chosen_ = heading_;
}

void Navigation::pan(render::Pixel by) {
  if (by == render::Pixel{}) return;
  glide(by);
  camera_ = panned(camera_, by);
}

void Navigation::glide(render::Pixel by) {
  take_over();
  following_ = false;
  heading_ = chosen_ = panned(chosen_, by);
}

void Navigation::zoom(double steps, render::Pixel anchor) {
  take_over();
  if (steps > 0 || chosen_.zoom > least_zoom_) heading_ = chosen_ = zoomed(chosen_, steps, anchor);
}

void Navigation::look_at(glm::dvec2 place) { glide((heading_.centre - place) * heading_.zoom); }

void Navigation::fit_pattern(const Status& status) {
  const Rect cells = status.census.bounds;
  fit(cells.empty() ? border(status).value_or(centred({64, 64})) : cells);
}

void Navigation::update(const Status& status, Rect viewport, double scale, double seconds) {
  const bool resized = viewport != camera_.viewport;
  chosen_.viewport = viewport;
  least_zoom_ = std::min(fitted(chosen_, status.area).zoom / 3, border(status) ? 1 : 1.0 / 16);
  if (fitted_) chosen_ = fitted(chosen_, *fitted_, closest_fit * scale);
  heading_ = chosen_;

  const Rect live = status.census.bounds;
  bool lost = false;
  if (following_ && !live.empty()) {
    heading_.centre = render::middle(live);
    // In whole steps, or a pattern that pulses would make the view pump.
    const double excess = heading_.zoom / fitted(heading_, live).zoom;
    if (excess > 1) heading_.zoom /= std::exp2(std::ceil(2 * std::log2(excess)) / 2);
    lost = !camera_.visible().contains(render::round_down(heading_.centre));
  }
  camera_ = resized || lost ? heading_ : eased(camera_, heading_, seconds);
}

ViewRequest Navigation::request(const Status& status) const {
  // While zooming out, the destination holds every view on the way.
  ViewRequest request = view_request(heading_.zoom < camera_.zoom ? heading_ : camera_);
  // A followed spaceship can cross the window between a request and its answer. An open board
  // travels with it, so while that is small, ask for the board wherever it is.
  const Size room = camera_.viewport.size();
  if (following_ && !border(status) && (status.area.width >> request.level) <= room.width &&
      (status.area.height >> request.level) <= room.height) {
    request.area = centred({int64_t{1} << 61, int64_t{1} << 61});
  }
  return request;
}

ViewRequest view_request(const Camera& camera) {
  const int64_t unit = view_margin << camera.level();
  const auto down = [=](int64_t cell) { return cell & -unit; };
  const Rect seen = camera.visible().grown(unit);
  const Point low{down(seen.x), down(seen.y)};
  return {{low.x, low.y, down(seen.right() + unit) - low.x, down(seen.bottom() + unit) - low.y},
          camera.level()};
}

Size view_capacity(Size viewport) {
  return {viewport.width + 5 * view_margin, viewport.height + 5 * view_margin};
}

}  // namespace warplife
