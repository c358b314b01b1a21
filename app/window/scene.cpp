#include "app/window/scene.hpp"

#include "app/session/work.hpp"

namespace warplife {

namespace {

constexpr std::array view_slots = {main_view, inset_view, film_view, awake_view};

// None for a view that is not in use.
std::optional<render::Camera> camera_of(const Session& session, ViewSlot slot) {
  if (slot == main_view) return session.navigation.camera();
  if (slot == inset_view && session.inset) return session.inset->camera;
  if (slot == film_view && session.recording) return session.recording->fixed;
  const WorkMap* work = shown_work_map(session);
  if (slot == awake_view && work != nullptr && work->queued) return session.navigation.camera();
  return std::nullopt;
}

}  // namespace

std::vector<ViewRequest> view_requests(const Session& session) {
  std::vector<ViewRequest> requests = {session.navigation.request(*session.status)};
  for (const ViewSlot slot : {inset_view, film_view}) {
    const std::optional<render::Camera> camera = camera_of(session, slot);
    requests.push_back(camera ? view_request(*camera) : ViewRequest{});
  }
  if (camera_of(session, awake_view)) {
    requests.push_back(requests[main_view]);
    requests.back().awake = true;
  }
  return requests;
}

void Scene::update(const Session& session, double scale) {
  const Status& status = *session.status;
  style_ = {.palette = render::palettes[session.settings.palette],
            .border = limits_of(status.spec),
            .grid = session.settings.grid,
            .line_pixels = std::floor(scale)};
  const Break broken = continuity_.take(status);
  for (const ViewSlot slot : view_slots) {
    std::optional<BoardView>& view = views_[slot];
    const std::optional<render::Camera> camera = camera_of(session, slot);
    if (!camera) {
      view.reset();
      continue;
    }
    const Size capacity = view_capacity(*camera);
    if (!view || view->capacity() != capacity) view.emplace(capacity);
    if (slot >= status.views.size()) continue;
    const View& shown = status.views[slot];
    if (broken == Break::upheaval || (broken == Break::long_step && shown.level == 0))
      view->forget();
    view->show(passes_, shown, status.generation, style_.palette, session.settings.trails);
  }
}

std::shared_ptr<const ViewImage> Scene::image(ViewSlot slot) const {
  return views_[slot] ? views_[slot]->image() : nullptr;
}

void Scene::draw_floating(const Session& session, const render::Target& target, ViewSlot slot) {
  const std::optional<Floating> now = floating(session.editor, focus(session));
  if (!now) {
    for (std::optional<render::PatternTexture>& texture : floating_) texture.reset();
    return;
  }
  if (!floating_[slot]) floating_[slot].emplace();
  const bool opaque = session.editor.paste && session.editor.paste_blend == Blend::copy;
  floating_[slot]->draw(passes_, target, *camera_of(session, slot), now->cells, now->shift,
                        session.status->spec.rule, style_.palette, opaque);
}

void Scene::draw(const Session& session, Size framebuffer) {
  const render::Target window(framebuffer);
  window.clear(style_.palette.outside);
  for (const ViewSlot slot : {main_view, inset_view}) {
    const std::optional<render::Camera> camera = camera_of(session, slot);
    if (!camera || !views_[slot]) continue;
    draw_board(passes_, window, *camera, views_[slot]->texture(), style_);
    // The view of the tiles that are awake is the main view's, and too coarse for the magnifier.
    const std::optional<BoardView>& awake = views_[awake_view];
    const bool veiled = slot == main_view || (!session.inset->is_map && !awake);
    if (veiled && shown_work_map(session) != nullptr) {
      draw_veil(passes_, window, *camera, style_.border, awake ? &awake->texture() : nullptr);
    }
    draw_floating(session, window, slot);
  }
}

Image Scene::picture(const Session& session, ViewSlot slot, std::optional<Size> size) {
  render::Camera camera = *camera_of(session, slot);
  camera.viewport = whole(size.value_or(camera.viewport.size()));
  const render::Texture texture(camera.viewport.size(), render::TextureFormat::rgba8);
  const render::Target target{&texture};
  draw_board(passes_, target, camera, views_[slot]->texture(), style_);
  return {.size = texture.size(), .pixels = target.read_rgb()};
}

}  // namespace warplife
