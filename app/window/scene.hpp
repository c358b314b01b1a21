// What OpenGL draws beneath the panels: the board, a floating pattern and the inset.
#pragma once

#include <optional>
#include <vector>

#include "app/window/board_view.hpp"
#include "app/window/session.hpp"
#include "render/passes.hpp"

namespace warplife {

// Which of Status::views is which.
enum ViewSlot : size_t { main_view, inset_view };

std::vector<ViewRequest> view_requests(const Session& session);

class Scene {
 public:
  // Takes up the session's newest views.
  void update(const Session& session, double scale);

  void draw(const Session& session, Size framebuffer);

  const ViewPath& view_path() const { return main_->path(); }

 private:
  void show(std::optional<BoardView>& view, ViewSlot slot, Size viewport, const Session& session);
  void draw_floating(const Session& session, const render::Target& target,
                     const render::Camera& camera);

  render::Passes passes_;
  render::BoardStyle style_;
  std::optional<BoardView> main_;
  std::optional<BoardView> inset_;
  std::shared_ptr<const Bitmap> floating_cells_;
  std::optional<render::PatternTexture> floating_;
};

}  // namespace warplife
