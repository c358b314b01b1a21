#include "render/passes.hpp"

#include <algorithm>
#include <cmath>

#include "core/life/states.hpp"

namespace warplife::render {
namespace {

void bind_viewport(const Target& target, Rect viewport) {
  viewport.y = target.size().height - viewport.bottom();
  target.bind(viewport);
}

// Far-away borders are brought near, where a float still tells pixels apart.
Pixel near_screen(Pixel pixel) {
  constexpr double reach = 1 << 16;
  return {std::clamp(pixel.x, -reach, reach), std::clamp(pixel.y, -reach, reach)};
}

// The shaders slant the picture themselves, so they are given its places on the square grid.
Camera set_lattice(Pass& pass, const Target& target, const Camera& camera) {
  pass.set("target_height", target.size().height)
      .set_flag("hexagonal", camera.hexagonal)
      .set("pivot", middle(camera.viewport))
      .set("cell_pixels", camera.zoom);
  Camera square = on_whole_pixels(camera);
  square.hexagonal = false;
  return square;
}

// In a fast zoom, the latest view can be hundreds of levels from the camera's, beyond a float. It
// is then far larger than the screen or far smaller than a pixel, and is left out.
void set_placement(Pass& pass, const Camera& camera, const Placement& placement) {
  const double pixels = std::ldexp(camera.zoom, placement.level);
  const bool in_scale = pixels >= 0x1p-16 && pixels <= 0x1p16;
  pass.set("view_corner", camera.corner_of(placement.corner))
      .set("view_texels", to_vector(in_scale ? placement.texels : Size{}))
      .set("texel_pixels", in_scale ? pixels : 1);
}

Pixel low_corner(const Camera& camera, const Box& cells) {
  return near_screen(camera.corner_of(cells.corner()));
}

Pixel high_corner(const Camera& camera, const Box& cells) {
  return near_screen(camera.corner_of({cells.right(), cells.bottom()}));
}

}  // namespace

Camera on_whole_pixels(const Camera& camera) {
  if (camera.zoom < 1 || camera.hexagonal) return camera;
  const Pixel corner = camera.corner_of(camera.centre.cell);
  return panned(camera, to_vector(round_down(corner + 0.5)) - corner);
}

void draw_board(Passes& passes, const Target& target, const Camera& exact_camera,
                const BoardTexture& view, const BoardStyle& style) {
  if (exact_camera.viewport.empty()) return;
  const Camera camera = set_lattice(passes.board.begin(), target, exact_camera);
  const Place& centre = camera.centre.cell;
  const Place tenth = centre - Point{modulo(centre.x, 10), modulo(centre.y, 10)};
  const double grid_strength = std::clamp((camera.zoom / style.line_pixels - 4) / 4, 0.0, 1.0);

  bind_viewport(target, camera.viewport);
  set_placement(passes.board, camera, view.colours_placement());
  passes.board.set("colours", view.colours())
      .set("board_low", low_corner(camera, style.border))
      .set("board_high", high_corner(camera, style.border))
      .set("grid_corner", camera.corner_of(tenth))
      .set("grid_strength", style.grid ? grid_strength : 0)
      .set("line_pixels", style.line_pixels)
      .set_colour("outside", style.palette.outside)
      .set_colour("dead", style.palette.dead)
      .set_colour("grid", style.palette.grid)
      .run();
}

void draw_veil(Passes& passes, const Target& target, const Camera& exact_camera, const Box& border,
               const BoardTexture* awake) {
  if (exact_camera.viewport.empty()) return;
  const Camera camera = on_whole_pixels(exact_camera);
  bind_viewport(target, camera.viewport);
  set_placement(passes.veil.begin(), camera, awake != nullptr ? awake->placement() : Placement{});
  if (awake != nullptr) passes.veil.set("awake", awake->shades());
  passes.veil.set("target_height", target.size().height)
      .set("board_low", low_corner(camera, border))
      .set("board_high", high_corner(camera, border))
      .set_colour("dim", veil_colour)
      .set_colour("tint", awake_colour)
      .run(/*blend=*/true);
}

void PatternTexture::cover(const std::shared_ptr<const Cells>& cells, const Rule& rule,
                           const Box& seen, int level) {
  if (cells == cells_ && rule == rule_ && level == placement_.level && covered_.contains(seen))
    return;
  constexpr int64_t margin = 128;  // Texels, so that most moves of the pointer need no new view.
  const Box area = intersection(seen.grown(Int(margin) << level), cells->frame());
  const View view = coloured_view(*cells, area, level, rule);
  rule_ = rule;
  cells_ = cells;
  covered_ = area;
  placement_ = {view.origin, view.image ? view.image->size() : Size{}, level};
  shades_.emplace(view.image ? placement_.texels : Size{1, 1}, TextureFormat::r16);
  if (view.image) shades_->upload(placement_.texels, view.image->shades());
  states_.reset();
  if (view.image && view.image->coloured()) {
    states_.emplace(placement_.texels, TextureFormat::rgba8)
        .upload(placement_.texels, view.image->colours());
  }
}

void PatternTexture::draw(Passes& passes, const Target& target, const Camera& exact_camera,
                          const std::shared_ptr<const Cells>& cells, const Place& shift,
                          const Rule& rule, const Palette& palette, bool opaque) {
  const Box seen = intersection(exact_camera.visible().grown(1).moved(-shift), cells->frame());
  if (exact_camera.viewport.empty() || seen.empty()) return;
  cover(cells, rule, seen, exact_camera.level());
  Camera camera = set_lattice(passes.floating.begin(), target, exact_camera);
  camera.centre.cell = camera.centre.cell - shift;

  bind_viewport(target, camera.viewport);
  set_placement(passes.floating, camera, placement_);
  set_states(passes.floating, states_ ? &*states_ : nullptr, palette)
      .set("shades", *shades_)
      .set("frame_low", low_corner(camera, cells->frame()))
      .set("frame_high", high_corner(camera, cells->frame()))
      .set("backing", opaque ? 0.9 : 0.25)
      .set_colour("dead", palette.dead)
      .set_colour("marker", palette.marker)
      .run(/*blend=*/true);
}

}  // namespace warplife::render
