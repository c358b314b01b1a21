// Where the view is and where it is going. It needs no window.
#pragma once

#include <optional>
#include <vector>

#include "core/simulation/status.hpp"
#include "render/camera.hpp"

namespace warplife {

// The board's rectangle, or none on the infinite plane.
std::optional<Rect> border(const Status& status);

class Navigation {
 public:
  const render::Camera& camera() const { return camera_; }
  bool moving() const { return camera_ != heading_; }

  void pan(render::Pixel by);  // At once, to stay under the pointer.
  void glide(render::Pixel by);
  void zoom(double steps, render::Pixel anchor);
  void look_at(glm::dvec2 place);

  // These hold through resizes of the window, until the user moves the view.
  void fit(Rect cells) { fitted_ = cells; }
  void fit_pattern(const Status& status);

  bool following() const { return following_; }
  void set_following(bool following) { following_ = following; }

  // Once a frame. `scale` is the screen's.
  void update(const Status& status, Rect viewport, double scale, double seconds);

  // What to ask of the simulation for the main view.
  ViewRequest request(const Status& status) const;

 private:
  void take_over();

  render::Camera camera_;
  render::Camera chosen_;   // By the user.
  render::Camera heading_;  // The same, but for following.
  std::optional<Rect> fitted_;
  bool following_ = false;
  double least_zoom_ = render::Camera::least_zoom;
};

// Covers the camera's viewport and a margin, and stays the same through small moves.
ViewRequest view_request(const render::Camera& camera);

// No answer to a view_request for this viewport has more texels.
Size view_capacity(Size viewport);

}  // namespace warplife
