#include "app/session/work.hpp"

#include <algorithm>

namespace warplife {

const WorkMap* shown_work_map(const Session& session) {
  const auto panel = std::ranges::find(session.panels, work_title, &Panel::title);
  return panel != session.panels.end() && panel->open ? session.status->work_map.get() : nullptr;
}

std::optional<PointedWork> pointed_work(const Session& session) {
  const WorkMap* map = shown_work_map(session);
  if (map == nullptr) return std::nullopt;
  const render::Camera& camera = session.navigation.camera();
  const bool held = session.last_pointer && camera.visible().contains(*session.last_pointer);
  const Place origin = map->origin.value_or(session.status->area.corner());
  const Place cell = (held ? *session.last_pointer : camera.centre.cell) - origin;
  const Rect board = map->board;
  return PointedWork{*map, origin,
                     to_point({std::clamp<Int>(cell.x, board.x, board.right() - 1),
                               std::clamp<Int>(cell.y, board.y, board.bottom() - 1)})};
}

}  // namespace warplife
