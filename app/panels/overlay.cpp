// What is marked on the board itself: the pointer's cell, a sketch, the selection, the inset's
// frame.
#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using render::Camera;

// Marks cells as one camera sees them.
class Marker {
 public:
  explicit Marker(const Camera& camera) : camera_(camera), draw_(*ImGui::GetBackgroundDrawList()) {
    draw_.PushClipRect(point_in(camera.viewport, 0, 0), point_in(camera.viewport, 1, 1));
  }
  ~Marker() { draw_.PopClipRect(); }
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;

  void fill(Rect cells, ImU32 ink) const { draw_.AddRectFilled(low(cells), high(cells), ink); }

  void outline(Rect cells, ImU32 ink, float rounding = 0) const {
    draw_.AddRect(low(cells), high(cells) + ImVec2(1, 1), ink, rounding, ImDrawFlags_None, px(1));
  }

  // The very cells where they can be told apart, and a line of their width where they cannot.
  void sketch(std::span<const Segment> segments, int brush, ImU32 ink) const {
    constexpr double least_zoom_for_cells = 3;
    if (camera_.zoom >= least_zoom_for_cells) {
      for (const Patch& patch : trace(segments, brush, false).patches) fill_runs(patch, ink);
      return;
    }
    for (const Segment& segment : segments) {
      draw_.AddLine(to_imgui(camera_.to_pixel(segment.from)),
                    to_imgui(camera_.to_pixel(segment.to)), ink,
                    std::max<float>(brush * camera_.zoom, px(1)));
    }
  }

 private:
  ImVec2 corner(Point cell) const {
    const Rect near = camera_.viewport.grown(64);
    const render::Pixel pixel = camera_.to_pixel(cell);
    return ImVec2(std::round(std::clamp<double>(pixel.x, near.x, near.right())),
                  std::round(std::clamp<double>(pixel.y, near.y, near.bottom())));
  }
  ImVec2 low(Rect cells) const { return corner(cells.corner()); }
  ImVec2 high(Rect cells) const { return corner({cells.right(), cells.bottom()}); }

  void fill_runs(const Patch& patch, ImU32 ink) const {
    const Rect area = intersection(rect_at(patch.corner, patch.cells.size()), camera_.visible());
    for (int64_t y = area.y; y < area.bottom(); ++y) {
      int64_t start = area.x;
      for (int64_t x = area.x; x <= area.right(); ++x) {
        if (x < area.right() && patch.cells.get(Point{x, y} - patch.corner)) continue;
        if (x > start) fill({start, y, x - start, 1}, ink);
        start = x + 1;
      }
    }
  }

  Camera camera_;
  ImDrawList& draw_;
};

void mark_board(const Session& session, const Camera& camera) {
  const Editor& editor = session.editor;
  const uint32_t hue = render::palettes[session.settings.palette].marker;
  const Marker marker(camera);
  if (editor.selection) {
    marker.fill(*editor.selection, rgb(hue, 0.13F));
    marker.outline(*editor.selection, rgb(hue));
  }
  if (editor.gesture) {
    marker.sketch(editor.gesture->effect.sketch, editor.gesture->drag.brush, rgb(hue, 0.75F));
  }
  if (editor.paste) {
    const Floating paste = *floating(editor, focus(session));
    marker.outline(rect_at(paste.corner, paste.cells->size()), rgb(hue, 0.7F));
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
    const auto least = static_cast<int64_t>(px(2) / camera.zoom);
    const Rect seen = session.navigation.camera().visible();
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
    session.navigation.look_at(camera.to_plane(
        {std::clamp(pointer.x, low.x, high.x), std::clamp(pointer.y, low.y, high.y)}));
  }
  ImGui::End();
}

std::string zoom_text(double zoom) {
  const double ratio = std::max(zoom, 1 / zoom);
  const int64_t tenths = std::llround(10 * ratio);
  const std::string figure = ratio < 10 && tenths % 10 != 0
                                 ? std::to_string(tenths / 10) + "." + std::to_string(tenths % 10)
                                 : with_commas(std::llround(ratio));
  return zoom >= 1 ? figure + ":1" : "1:" + figure;
}

void readout(const Session& session) {
  begin_card("readout", point_in(session.layout.board, 0, 1) + px(12, -12), {0, 1}, px(10, 5),
             ImGuiWindowFlags_NoInputs);
  text(zoom_text(session.navigation.camera().zoom), colour::muted, Font::code);
  if (const std::optional<Point> cell = session.pointer) {
    ImGui::SameLine(0, px(14));
    text("x " + std::to_string(cell->x) + "  y " + std::to_string(cell->y), colour::text,
         Font::code);
  }
  ImGui::End();
}

}  // namespace

void board_overlay(Session& session) {
  mark_board(session, session.navigation.camera());
  if (session.inset) inset_frame(session, *session.inset);
  readout(session);

  const Rect board = session.layout.board;
  ImGui::GetBackgroundDrawList()->AddRect(point_in(board, 0, 0) - ImVec2(1, 0),
                                          point_in(board, 1, 1), colour::line);
  if (session.pointer && session.editor.tool->name == "Pan" && !session.editor.paste) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
}

}  // namespace warplife::panels
