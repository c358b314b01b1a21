// The corner of the board that gives the zoom and the pointer's cell.
#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr int most_digits = 10;

std::string zoom_text(double zoom, bool in_full) {
  const double ratio = std::max(zoom, 1 / zoom);
  const Int whole = std::round(ratio);
  std::string figure = in_full ? with_commas(whole) : short_number(whole, most_digits);
  if (ratio < 10 && std::llround(10 * ratio) % 10 != 0) figure = fmt::format("{:.1f}", ratio);
  return zoom >= 1 ? figure + ":1" : "1:" + figure;
}

bool is_long(const Int& coordinate) { return Int(abs(coordinate)).get_str().size() > most_digits; }

// Where single cells show, it is the last digits that tell them apart.
std::string coordinate_text(const Int& coordinate, bool cells_show) {
  constexpr size_t last_digits = 4;
  std::string digits = coordinate.get_str();
  if (!is_long(coordinate)) return digits;
  return short_number(coordinate, most_digits) +
         (cells_show ? " …" + digits.substr(digits.size() - last_digits) : "");
}

}  // namespace

void board_readout(const Session& session) {
  const render::Camera& camera = session.navigation.camera();
  begin_card("readout", point_in(session.layout.board, 0, 1) + px(12, -12), {0, 1}, px(10, 5),
             ImGuiWindowFlags_NoInputs);
  const std::string zoom = zoom_text(camera.zoom, false);
  text(zoom, colour::muted, Font::code);
  if (const std::optional<Place>& cell = session.pointer) {
    const bool cells_show = camera.level() == 0;
    ImGui::SameLine(0, px(14));
    text(
        "x " + coordinate_text(cell->x, cells_show) + "  y " + coordinate_text(cell->y, cells_show),
        colour::text, Font::code);

    // The card lets the pointer through to the board, so ImGui never counts it as hovered.
    const ImVec2 corner = ImGui::GetWindowPos();
    const std::string full_zoom = zoom_text(camera.zoom, true);
    if (ImGui::IsMouseHoveringRect(corner, corner + ImGui::GetWindowSize()) &&
        (is_long(cell->x) || is_long(cell->y) || full_zoom != zoom)) {
      show_tooltip("x " + with_commas(cell->x) + "\ny " + with_commas(cell->y), full_zoom);
    }
  }
  // The toolbar gives it once the drag has ended.
  if (const Editor& editor = session.editor;
      editor.selection && editor.gesture && editor.gesture->effect.select) {
    ImGui::SameLine(0, px(14));
    text(short_size(*editor.selection), colour::accent, Font::code);
  }
  ImGui::End();
}

}  // namespace warplife::panels
