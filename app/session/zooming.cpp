#include "app/session/zooming.hpp"

#include <algorithm>

#include "app/editor/nearest_cell.hpp"

namespace warplife {
namespace {

// Nearer than this level, the eye aims well enough.
constexpr int nearest_search_level = 3;
constexpr int64_t aim_pixels = 10;
constexpr int64_t most_cells_searched = int64_t{1} << 24;

// A dense board would be copied cell by cell, and behind long work the answer would come too late.
void search(Session& session, const render::Camera& camera, render::Pixel aim, int64_t pixels) {
  if (is_dense(*session.status) || session.status->busy || session.navigation.sought()) return;
  const Box area = box_at(camera.cell_at(aim), {1, 1}).grown(Int(pixels) << camera.level());
  if (cells_to_read(*session.status, area) > most_cells_searched) return;
  session.navigation.seek(area);
  session.ask_for_cells(command::ReadArea{area}, [area](Session& later, const AreaRead& read) {
    if (later.navigation.sought() != area) return;
    later.navigation.end_search(live_cell_near(read.pattern.cells, render::centre_of(area).cell));
  });
}

}  // namespace

void zoom_at(Session& session, double steps, render::Pixel anchor) {
  Navigation& navigation = session.navigation;
  if (steps > 0 && !navigation.following() &&
      navigation.heading().level() >= nearest_search_level) {
    search(session, navigation.heading(), anchor, aim_pixels);
  }
  navigation.zoom(steps, anchor);
}

void zoom_to_cells(Session& session) {
  const Rect board = session.layout.board;
  const render::Pixel anchor = session.pointer ? session.pointer_pixel : render::middle(board);
  session.navigation.end_search(std::nullopt);
  search(session, session.navigation.heading(), anchor, std::max(board.width, board.height));
  session.navigation.zoom_to_cells(anchor);
}

void look_at_map(Session& session, const render::Camera& map, render::Pixel pixel) {
  session.navigation.look_at(map.to_plane(pixel));
  if (!border(*session.status) && map.level() >= nearest_search_level) {
    search(session, map, pixel, aim_pixels);
  }
}

}  // namespace warplife
