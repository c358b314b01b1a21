// Where the view is and where it is going. It needs no window.
#pragma once

#include <optional>
#include <vector>

#include "app/editor/board_kind.hpp"
#include "render/camera.hpp"

namespace warplife {

// What lies over the board, in pixels.
struct Overlays {
  std::vector<Rect> covered;
  bool magnifier = false;  // It is switched on, so it comes when the view is far enough out.
};

class Navigation {
 public:
  const render::Camera& camera() const { return camera_; }
  const render::Camera& heading() const { return heading_; }
  bool moving() const { return camera_ != heading_; }

  void pan(render::Pixel by);  // At once, to stay under the pointer.
  void glide(render::Pixel by);
  void look_at(const render::Spot& spot);

  // Far out, steps that come without a pause grow longer, as there are a thousand levels to cross.
  void zoom(double steps, render::Pixel anchor);
  void zoom_to_cells(render::Pixel anchor);
  void set_zoom(double zoom);  // About the middle of the view.

  // From afar, a zoom would nearly always end in empty space. So it may seek a live cell in an
  // area, and once that is found, hold it under its anchor. Any other move ends the search.
  void seek(const Box& area) { sought_ = area; }
  const std::optional<Box>& sought() const { return sought_; }
  void end_search(const std::optional<Place>& found);

  // These hold through resizes of the window, until the user moves the view.
  void fit(const Box& cells);
  void fit_pattern(const Status& status);

  // Following keeps clear of these as they come and go. A fit minds only those of its first frames,
  // so that the board never moves under the pencil.
  void set_overlays(Overlays overlays) { overlays_ = std::move(overlays); }
  const Overlays& overlays() const { return overlays_; }
  bool fitting() const { return fitted_ && frames_to_fit_ > 0; }

  void set_hexagonal(bool hexagonal) { chosen_.hexagonal = hexagonal; }

  bool following() const { return following_; }
  void set_following(bool following) { following_ = following; }

  // Once a frame. `scale` is the screen's.
  void update(const Status& status, Rect viewport, double scale, double seconds);

  // What to ask of the simulation for the main view.
  ViewRequest request(const Status& status) const;

 private:
  void take_over();
  void zoom_by(double steps, render::Pixel anchor);

  render::Camera camera_;
  render::Camera chosen_;   // By the user.
  render::Camera heading_;  // The same, but for following.
  std::optional<Box> fitted_;
  int frames_to_fit_ = 0;
  Overlays overlays_;
  Overlays overlays_of_fit_;
  render::Pixel followed_at_{};  // Where the middle of the pattern is held.
  bool following_ = false;
  double scale_ = 1;
  double least_zoom_ = render::Camera::least_zoom;
  double pattern_zoom_ = 1;  // The one that fits the live cells.
  double run_ = 0;           // Steps of zoom since the last pause or turn.
  render::Pixel anchor_{};
  std::optional<Box> sought_;
};

// Covers the camera's viewport and a margin, and stays the same through small moves.
ViewRequest view_request(const render::Camera& camera);

// No answer to a view_request has more texels, wherever this camera goes.
Size view_capacity(const render::Camera& camera);

}  // namespace warplife
