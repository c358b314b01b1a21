#include "app/window/scene.hpp"

namespace warplife {

std::vector<ViewRequest> view_requests(const Session& session) {
  std::vector<ViewRequest> requests = {session.navigation.request(*session.status)};
  if (session.inset) requests.push_back(view_request(session.inset->camera));
  return requests;
}

void Scene::show(std::optional<BoardView>& view, ViewSlot slot, Size viewport,
                 const Session& session) {
  const Size capacity = view_capacity(viewport);
  if (!view || view->capacity() != capacity) view.emplace(capacity);
  const Status& status = *session.status;
  if (slot >= status.views.size()) return;
  view->show(passes_, status.views[slot], status.generation, style_.palette,
             session.settings.trails);
}

void Scene::update(const Session& session, double scale) {
  style_ = {.palette = render::palettes[session.settings.palette],
            .border = border(*session.status),
            .grid = session.settings.grid,
            .line_pixels = std::floor(scale)};
  show(main_, main_view, session.layout.board.size(), session);
  if (session.inset) show(inset_, inset_view, session.inset->camera.viewport.size(), session);
}

void Scene::draw_floating(const Session& session, const render::Target& target,
                          const render::Camera& camera) {
  const std::optional<Floating> now = floating(session.editor, focus(session));
  if (!now) {
    floating_cells_.reset();
    return;
  }
  if (now->cells != floating_cells_) floating_.emplace(*now->cells);
  floating_cells_ = now->cells;
  const bool opaque = session.editor.paste && session.editor.paste_blend == Blend::copy;
  floating_->draw(passes_, target, camera, now->corner, style_.palette, opaque);
}

void Scene::draw(const Session& session, Size framebuffer) {
  const render::Target window(framebuffer);
  window.clear(style_.palette.outside);
  draw_board(passes_, window, session.navigation.camera(), main_->texture(), style_);
  draw_floating(session, window, session.navigation.camera());
  if (!session.inset) return;
  draw_board(passes_, window, session.inset->camera, inset_->texture(), style_);
  draw_floating(session, window, session.inset->camera);
}

}  // namespace warplife
