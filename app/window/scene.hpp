// What OpenGL draws beneath the panels: the board, its veil, a floating pattern and the inset.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/session/continuity.hpp"
#include "app/session/session.hpp"
#include "app/window/board_view.hpp"
#include "core/images/image.hpp"
#include "render/passes.hpp"

namespace warplife {

// Which of Status::views is which.
enum ViewSlot : size_t { main_view, inset_view, film_view, awake_view };

std::vector<ViewRequest> view_requests(const Session& session);

class Scene {
 public:
  void expect_upheaval(uint64_t command) { continuity_.expect_upheaval(command); }

  // Takes up the session's newest views.
  void update(const Session& session, double scale);

  void draw(const Session& session, Size framebuffer);

  // The board alone, as this view shows it, in an image of its own size unless one is given.
  Image picture(const Session& session, ViewSlot slot, std::optional<Size> size);

  std::shared_ptr<const ViewImage> image(ViewSlot slot) const;
  const ViewPath& view_path() const { return views_[main_view]->path(); }

 private:
  void draw_floating(const Session& session, const render::Target& target, ViewSlot slot);

  Continuity continuity_;
  render::Passes passes_;
  render::BoardStyle style_;
  std::array<std::optional<BoardView>, 4> views_;
  std::array<std::optional<render::PatternTexture>, 2> floating_;
};

}  // namespace warplife
