#include "render/passes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/bits.hpp"
#include "core/life/view.hpp"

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

// Moved by less than a pixel, so that cells begin on whole ones.
Camera on_whole_pixels(const Camera& camera) {
  const Pixel corner = camera.to_pixel(round_down(camera.centre));
  return camera.zoom < 1 ? camera : panned(camera, to_vector(round_down(corner + 0.5)) - corner);
}

int level_to_fit(Size size) {
  constexpr int64_t most_texels = 2048;
  const int64_t longest = std::max({size.width, size.height, int64_t{1}});
  return std::bit_width(static_cast<uint64_t>((longest - 1) / most_texels));
}

Size texels_at(Size size, int level) {
  return {divide_up(size.width, int64_t{1} << level), divide_up(size.height, int64_t{1} << level)};
}

}  // namespace

void draw_board(Passes& passes, const Target& target, const Camera& exact_camera,
                const BoardTexture& view, const BoardStyle& style) {
  if (exact_camera.viewport.empty()) return;
  const Camera camera = on_whole_pixels(exact_camera);
  const Rect board = style.border.value_or(camera.visible().grown(2));
  const Point centre = round_down(camera.centre);
  const double grid_strength = std::clamp((camera.zoom / style.line_pixels - 4) / 4, 0.0, 1.0);

  bind_viewport(target, camera.viewport);
  passes.board.begin()
      .set("target_height", target.size().height)
      .set("colours", view.colours())
      .set("view_corner", camera.to_pixel(view.placement().corner))
      .set("view_texels", to_vector(view.placement().texels))
      .set("texel_pixels", std::ldexp(camera.zoom, view.placement().level))
      .set("board_low", near_screen(camera.to_pixel(board.corner())))
      .set("board_high", near_screen(camera.to_pixel(Point{board.right(), board.bottom()})))
      .set("grid_corner", camera.to_pixel(Point{centre.x / 10 * 10, centre.y / 10 * 10}))
      .set("cell_pixels", camera.zoom)
      .set("grid_strength", style.grid ? grid_strength : 0)
      .set("line_pixels", style.line_pixels)
      .set_colour("outside", style.palette.outside)
      .set_colour("dead", style.palette.dead)
      .set_colour("grid", style.palette.grid)
      .run();
}

PatternTexture::PatternTexture(const Bitmap& cells)
    : level_(level_to_fit(cells.size())),
      shades_(texels_at(cells.size(), level_), TextureFormat::r8) {
  const Size texels = shades_.size();
  const int64_t side = int64_t{1} << level_;
  std::vector<uint64_t> populations(texels.cells());
  for (int64_t y = 0; y < cells.size().height; ++y) {
    for (int64_t x = 0; x < cells.size().width; x += std::min<int64_t>(side, 64)) {
      const uint64_t word = cells.row(y)[x / 64] >> (x % 64) & low_bits<uint64_t>(side);
      populations[(y >> level_) * texels.width + (x >> level_)] += std::popcount(word);
    }
  }
  std::vector<uint8_t> shades(populations.size());
  std::ranges::transform(populations, shades.begin(),
                         [&](uint64_t population) { return shade(population, level_); });
  shades_.upload(texels, shades);
}

void PatternTexture::draw(Passes& passes, const Target& target, const Camera& camera, Point corner,
                          const Palette& palette, bool opaque) const {
  if (camera.viewport.empty()) return;
  bind_viewport(target, camera.viewport);
  passes.floating.begin()
      .set("target_height", target.size().height)
      .set("shades", shades_)
      .set("view_corner", on_whole_pixels(camera).to_pixel(corner))
      .set("texel_pixels", std::ldexp(camera.zoom, level_))
      .set("backing", opaque ? 0.9 : 0.25)
      .set_colour("dead", palette.dead)
      .set_colour("marker", palette.marker)
      .run(/*blend=*/true);
}

}  // namespace warplife::render
