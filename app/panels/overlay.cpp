// What is marked on the board itself: the pointer's cell, a sketch, the selection, the work,
// the inset's frame.
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/panels/lab/work_marks.hpp"
#include "app/panels/parts.hpp"
#include "app/session/identifying.hpp"
#include "app/session/zooming.hpp"
#include "core/objects/wording.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using render::Camera;

// Marks cells as one camera sees them.
class Marker {
 public:
  explicit Marker(const Camera& camera) : Marker(camera, camera.viewport) {}
  Marker(const Camera& camera, Rect clip)
      : camera_(camera), draw_(*ImGui::GetBackgroundDrawList()) {
    draw_.PushClipRect(point_in(clip, 0, 0), point_in(clip, 1, 1));
  }
  ~Marker() { draw_.PopClipRect(); }
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;

  void fill(const Box& cells, ImU32 ink) const {
    if (!camera_.hexagonal) return draw_.AddRectFilled(low(cells), high(cells), ink);
    const std::vector<ImVec2> points = slanted_outline(cells);
    draw_.AddConvexPolyFilled(points.data(), std::ssize(points), ink);
  }

  void outline(const Box& cells, ImU32 ink, float rounding = 0) const {
    if (camera_.hexagonal) {
      const std::vector<ImVec2> points = slanted_outline(cells);
      draw_.AddPolyline(points.data(), std::ssize(points), ink, ImDrawFlags_Closed, px(1));
    } else {
      draw_.AddRect(low(cells), high(cells) + ImVec2(1, 1), ink, rounding, ImDrawFlags_None, px(1));
    }
  }

  // The very cells where they can be told apart, and a line of their width where they cannot.
  void sketch(std::span<const Segment> segments, int brush, ImU32 ink) const {
    constexpr double least_zoom_for_cells = 3;
    const auto is_short = [](const Segment& segment) { return segment.steps() <= 8192; };
    if (camera_.zoom >= least_zoom_for_cells && std::ranges::all_of(segments, is_short)) {
      for (const Cells& patch : trace(segments, brush, 1).patches) fill_runs(patch, ink);
      return;
    }
    for (const Segment& segment : segments) {
      draw_.AddLine(to_imgui(camera_.corner_of(segment.from)),
                    to_imgui(camera_.corner_of(segment.to)), ink,
                    std::max<float>(brush * camera_.zoom, px(1)));
    }
  }

 private:
  ImVec2 corner(const Place& cell) const {
    const Rect near = camera_.viewport.grown(64);
    const render::Pixel pixel = camera_.corner_of(cell);
    return ImVec2(std::round(std::clamp<double>(pixel.x, near.x, near.right())),
                  std::round(std::clamp<double>(pixel.y, near.y, near.bottom())));
  }
  ImVec2 low(const Box& cells) const { return corner(cells.corner()); }
  ImVec2 high(const Box& cells) const { return corner({cells.right(), cells.bottom()}); }

  // Clockwise: one cell's hexagon, or a parallelogram round more.
  std::vector<ImVec2> slanted_outline(const Box& cells) const {
    const Box near = intersection(cells, camera_.visible().grown(Int(4) << camera_.level()));
    std::vector<ImVec2> points;
    if (near.cells() == 1) {
      const ImVec2 middle = to_imgui(camera_.to_pixel(render::centre_of(near)));
      const float radius = camera_.zoom / std::numbers::sqrt3;
      for (int corner = 0; corner < 6; ++corner) {
        const float angle = corner * std::numbers::pi / 3;
        points.push_back(middle + ImVec2(std::sin(angle), -std::cos(angle)) * radius);
      }
    } else if (!near.empty()) {
      for (const Place& corner :
           {near.corner(), Place{near.right(), near.y}, Place{near.right(), near.bottom()},
            Place{near.x, near.bottom()}}) {
        points.push_back(to_imgui(camera_.corner_of(corner)));
      }
    }
    return points;
  }

  void fill_runs(const Cells& patch, ImU32 ink) const {
    const Box area = intersection(patch.frame(), camera_.visible());
    const Bitmap cells = patch.bitmap(area);
    const auto [width, height] = cells.size();
    for (int64_t y = 0; y < height; ++y) {
      int64_t start = 0;
      for (int64_t x = 0; x <= width; ++x) {
        if (x < width && cells.get({x, y})) continue;
        if (x > start) fill(Box(start, y, x - start, 1).moved(area.corner()), ink);
        start = x + 1;
      }
    }
  }

  const Camera& camera_;
  ImDrawList& draw_;
};

// The parts of a camera's viewport that the inset does not cover.
std::vector<Rect> uncovered(const Session& session, const Camera& camera) {
  const Rect all = camera.viewport;
  if (!session.inset || session.inset->camera.viewport == all) return {all};
  const Rect hole = session.inset->camera.viewport;
  return {{all.x, all.y, all.width, hole.y - all.y},
          {all.x, hole.y, hole.x - all.x, hole.height},
          {hole.right(), hole.y, all.right() - hole.right(), hole.height},
          {all.x, hole.bottom(), all.width, all.bottom() - hole.bottom()}};
}

// However far out the view is, each can be seen.
void light_objects(const Session& session, const Camera& camera) {
  const std::vector<Box> boxes = lit_objects(session, camera);
  const Int margin = std::ceil(px(3) / camera.zoom);
  for (const Rect part : uncovered(session, camera)) {
    const Marker marker(camera, part);
    for (const Box& box : boxes) {
      const Box around = box.grown(margin);
      marker.fill(around, faded(colour::warning, 0.2F));
      marker.outline(around, colour::warning);
    }
  }
}

// Above the object, where it hides neither that nor the pointer.
void name_pointed_object(const Session& session) {
  const std::optional<objects::Pointed>& pointed = session.identifying->pointed;
  if (!pointed) return;
  const Camera& camera = session.navigation.camera();
  const std::string name = shortened(objects::label(pointed->object), px(240));
  const std::string kind = objects::summary(pointed->object);
  const ImVec2 padding = px(10, 8);
  const ImVec2 name_size = text_size(name);
  const ImVec2 size = name_size + ImVec2(px(8) + text_size(kind, Font::small).x, 0) + padding * 2;
  const Box& box = pointed->box;
  const ImVec2 top =
      to_imgui((camera.corner_of(box.corner()) + camera.corner_of({box.right(), box.y})) / 2.0);
  const Rect board = session.layout.board;
  const Rect card{std::max(std::min<int64_t>(top.x - size.x / 2, board.right() - size.x), board.x),
                  std::max<int64_t>(top.y - size.y - px(8), board.y), std::lround(size.x),
                  std::lround(size.y)};
  begin_region(
      "pointed", card, {0, 0},
      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(point_in(card, 0, 0), point_in(card, 1, 1), colour::raised, px(6));
  const ImVec2 start = point_in(card, 0, 0.5F) + ImVec2(padding.x, 0);
  draw_text(start, name, colour::text, Font::text, {0, 0.5F});
  draw_text(start + ImVec2(name_size.x + px(8), 0), kind, colour::muted, Font::small, {0, 0.5F});
  ImGui::End();
}

void mark_board(const Session& session, const Camera& camera) {
  const Editor& editor = session.editor;
  const uint32_t hue = render::palettes[session.settings.palette].marker;
  if (editor.selection) {
    for (const Rect part : uncovered(session, camera)) {
      const Marker marker(camera, part);
      marker.fill(*editor.selection, rgb(hue, 0.13F));
      marker.outline(*editor.selection, rgb(hue));
    }
  }
  const Marker marker(camera);
  if (editor.gesture) {
    marker.sketch(editor.gesture->effect.sketch, editor.gesture->drag.brush, rgb(hue, 0.75F));
  }
  if (editor.paste) {
    marker.outline(floating(editor, focus(session))->placed().frame(), rgb(hue, 0.7F));
  } else if (session.pointer) {
    const int brush = std::max(editor.brush(), 1);
    marker.outline(brush_square(*session.pointer, brush), rgb(hue, 0.9F),
                   brush > 3 ? brush * camera.zoom / 2 : 0);
  }
}

void inset_frame(Session& session, const Inset& inset) {
  const Camera& camera = inset.camera;
  const ImVec2 low = point_in(camera.viewport, 0, 0);
  const ImVec2 high = point_in(camera.viewport, 1, 1);
  const ImVec2 top = low - px(0, 22);
  ImDrawList& draw = *ImGui::GetBackgroundDrawList();
  draw.AddRectFilled(top - ImVec2(1, 0), {high.x + 1, low.y}, colour::panel, px(6),
                     ImDrawFlags_RoundCornersTop);
  draw.AddRect(top - ImVec2(1, 0), high + ImVec2(1, 1), colour::hovered, px(6),
               ImDrawFlags_RoundCornersTop, 1.0F);
  mark_board(session, camera);
  if (inset.is_map) {
    const uint32_t hue = render::palettes[session.settings.palette].active;
    const Int least = px(2) / camera.zoom;
    const Box seen = session.navigation.camera().visible();
    Marker(camera).outline(seen.width < 2 * least ? seen.grown(least) : seen, rgb(hue));
  }

  Rect area = camera.viewport;
  area.y -= px(22);
  area.height += px(22);
  begin_region("inset", area, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  draw_text(top + px(8, 11), inset.is_map ? "Map" : "Magnifier", colour::muted, Font::small,
            {0, 0.5F});
  ImGui::InvisibleButton("inset", to_imgui(area.size()));
  // The map of a plane changes as the view moves, so dragging on it would run away.
  const bool steering = border(*session.status) ? ImGui::IsItemActive() : ImGui::IsItemActivated();
  if (inset.is_map && steering) {
    const ImVec2 pointer = ImGui::GetMousePos();
    look_at_map(session, camera,
                {std::clamp(pointer.x, low.x, high.x), std::clamp(pointer.y, low.y, high.y)});
  }
  ImGui::End();
}

}  // namespace

void board_overlay(Session& session) {
  if (const std::optional<PointedWork> work = pointed_work(session)) {
    const Camera& camera = session.navigation.camera();
    mark_work(*work, camera, uncovered(session, camera));
    if (session.inset && !session.inset->is_map) {
      mark_work(*work, session.inset->camera, {&session.inset->camera.viewport, 1});
    }
  }
  light_objects(session, session.navigation.camera());
  mark_board(session, session.navigation.camera());
  name_pointed_object(session);
  if (session.inset) inset_frame(session, *session.inset);
  board_readout(session);

  const Rect board = session.layout.board;
  ImGui::GetBackgroundDrawList()->AddRect(point_in(board, 0, 0) - ImVec2(1, 0),
                                          point_in(board, 1, 1), colour::line);
  if (session.pointer && session.editor.tool->name == "Pan" && !session.editor.paste) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
}

}  // namespace warplife::panels
