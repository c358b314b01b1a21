#include "app/editor/navigation.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/clear_fit.hpp"
#include "app/editor/inset.hpp"

namespace warplife {
namespace {

using render::Camera;

constexpr int64_t view_margin = 32;  // Texels. Requests also begin and end on multiples of it.
constexpr double closest_fit = 20;   // Pixels a cell, at 96 dpi.
constexpr double cell_zoom = 8;      // Likewise.

// The overlays of a frame are known only after it, and a new one takes two to find its size.
constexpr int frames_to_fit = 4;

Fit fit_among(const Overlays& overlays, const Camera& camera, const Box& cells, double closest,
              double scale) {
  const Fit fit = clear_fit(camera, overlays.covered, cells, closest);
  if (!overlays.magnifier || !needs_magnifier(fit.zoom, scale)) return fit;
  std::vector<Rect> covered = overlays.covered;
  covered.push_back(inset_place(camera.viewport, scale));
  return clear_fit(camera, covered, cells, closest);
}

// What each step of a run counts for. It falls back to 1 as the cells come near.
double gain(double run, int level) {
  constexpr double even_steps = 6;
  constexpr int even_levels = 10;
  return std::max(
      std::min(std::exp2((std::abs(run) - even_steps) / 2), (level - even_levels) / 2.0), 1.0);
}

}  // namespace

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
  look_at(panned(chosen_, by).centre);
}

void Navigation::look_at(const render::Spot& spot) {
  take_over();
  following_ = false;
  sought_.reset();
  anchor_ = render::middle(chosen_.viewport);
  chosen_.centre = spot;
  heading_ = chosen_;
}

void Navigation::zoom_by(double steps, render::Pixel anchor) {
  anchor_ = anchor;
  if (steps < 0) sought_.reset();
  if (steps > 0 || chosen_.zoom > least_zoom_) heading_ = chosen_ = zoomed(chosen_, steps, anchor);
}

void Navigation::zoom(double steps, render::Pixel anchor) {
  take_over();
  run_ = (moving() && run_ * steps > 0 ? run_ : 0) + steps;
  const double hastened = steps * gain(run_, chosen_.level());
  // On the way out, a run ends where the whole pattern is in view.
  const double to_pattern = 2 * (std::log2(pattern_zoom_) - std::log2(chosen_.zoom));
  const bool overshoots = hastened < steps && hastened < to_pattern && to_pattern < 0;
  if (overshoots) run_ = 0;
  zoom_by(overshoots ? std::min(to_pattern, steps) : hastened, anchor);
}

void Navigation::zoom_to_cells(render::Pixel anchor) {
  take_over();
  following_ = false;
  zoom_by(std::max(2 * (std::log2(cell_zoom * scale_) - std::log2(chosen_.zoom)), 0.0), anchor);
}

void Navigation::set_zoom(double zoom) {
  take_over();
  sought_.reset();
  anchor_ = render::middle(chosen_.viewport);
  chosen_.zoom = zoom;
  heading_ = chosen_;
}

void Navigation::end_search(const std::optional<Place>& found) {
  sought_.reset();
  if (found) heading_ = chosen_ = holding(chosen_, render::centre_of_cell(*found), anchor_);
}

void Navigation::fit(const Box& cells) {
  fitted_ = cells;
  frames_to_fit_ = frames_to_fit;
  sought_.reset();
}

void Navigation::fit_pattern(const Status& status) {
  const Box& cells = status.extent.bounds;
  fit(cells.empty() ? border(status).value_or(centred(Size{64, 64})) : cells);
}

void Navigation::update(const Status& status, Rect viewport, double scale, double seconds) {
  const bool resized = viewport != camera_.viewport || chosen_.hexagonal != camera_.hexagonal;
  const Box& live = status.extent.bounds;
  scale_ = scale;
  chosen_.viewport = viewport;
  least_zoom_ =
      border(status) ? std::min(fitted(chosen_, status.area).zoom / 3, 1.0) : Camera::least_zoom;
  pattern_zoom_ = fitted(chosen_, live).zoom;
  if (resized) frames_to_fit_ = frames_to_fit;
  if (fitting()) {
    overlays_of_fit_ = overlays_;
    --frames_to_fit_;
  }
  if (fitted_ && !fitted_->empty() && !viewport.empty()) {
    const Fit fit = fit_among(overlays_of_fit_, chosen_, *fitted_, closest_fit * scale, scale);
    chosen_.zoom = fit.zoom;
    chosen_ = holding(chosen_, render::centre_of(*fitted_), fit.middle);
  }
  heading_ = chosen_;

  bool lost = false;
  if (following_ && !live.empty()) {
    // In whole steps, or a pattern that pulses would make the view pump.
    const double excess =
        heading_.zoom / fit_among(overlays_, chosen_, live, Camera::most_zoom, scale).zoom;
    if (excess > 1) heading_.zoom /= std::exp2(std::ceil(2 * std::log2(excess)) / 2);
    const render::Spot centre = render::centre_of(live);
    followed_at_ = fit_among(overlays_, chosen_, live, heading_.zoom, scale).middle;
    heading_ = holding(heading_, centre, followed_at_);
    lost = !camera_.visible().contains(centre.cell);
  }
  camera_ = resized || lost ? heading_ : eased(camera_, heading_, seconds);
}

ViewRequest Navigation::request(const Status& status) const {
  // While zooming out, the destination holds every view on the way.
  Camera camera = heading_.zoom < camera_.zoom ? heading_ : camera_;
  // A followed spaceship can cross the window between a request and its answer.
  const bool chasing = following_ && !border(status);
  const bool from_middle = chasing && !is_dense(status) && !status.extent.bounds.empty();
  if (from_middle) camera = holding(camera, {}, followed_at_);
  ViewRequest request = view_request(camera);
  request.follows = from_middle;
  // A dense board is slow to find the middle of, but travels with its cells. So while it is small,
  // ask for all of it.
  const Size room = camera_.viewport.size();
  if (chasing && is_dense(status) && (status.area.width >> request.level) <= room.width &&
      (status.area.height >> request.level) <= room.height) {
    request.area = whole_plane();
  }
  return request;
}

ViewRequest view_request(const Camera& camera) {
  const Int unit = Int(view_margin) << camera.level();
  const auto down = [&](const Int& cell) -> Int { return cell & -unit; };
  const Box seen = camera.visible().grown(unit);
  const Place low{down(seen.x), down(seen.y)};
  return {{low.x, low.y, down(seen.right() + unit) - low.x, down(seen.bottom() + unit) - low.y},
          camera.level()};
}

Size view_capacity(const Camera& camera) {
  const Point cells = render::round_down(camera.cells_round(camera.viewport.size()));
  const int64_t more = (camera.hexagonal ? 6 : 5) * view_margin;
  return {cells.x + more, cells.y + more};
}

}  // namespace warplife
