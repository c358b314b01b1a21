#include "render/board_texture.hpp"

#include "render/camera.hpp"

namespace warplife::render {

BoardTexture::BoardTexture(Size capacity)
    : shades_(capacity, TextureFormat::r8),
      colours_(capacity, TextureFormat::rgba8),
      activity_{Texture(capacity, TextureFormat::rg8), Texture(capacity, TextureFormat::rg8)},
      targets_{Target{&colours_, &activity_[0]}, Target{&colours_, &activity_[1]}} {}

void BoardTexture::colour(Pass& colour_pass, Placement placement, Succession succession,
                          const Palette& palette) {
  const Point shift = placement.corner - placement_.corner;
  const int64_t side = int64_t{1} << placement.level;
  const bool comparable = succession != Succession::unrelated &&
                          placement.level == placement_.level && shift.x % side == 0 &&
                          shift.y % side == 0;

  targets_[1 - newest_].bind(whole(placement.texels));
  colour_pass.begin()
      .set("shades", shades_)
      .set("earlier", activity_[newest_])
      .set("earlier_offset", to_vector(Point{shift.x / side, shift.y / side}))
      .set("earlier_size", to_vector(comparable ? placement_.texels : Size{}))
      .set("elapsed", succession == Succession::later_generation ? 1 : 0)
      .set("level", placement.level)
      .set_colour("dead", palette.dead)
      .set_colour("sparse", palette.sparse)
      .set_colour("alive", palette.alive)
      .set_colour("active_colour", palette.active)
      .set_colour("trail", palette.trail)
      .run();
  newest_ = 1 - newest_;
  placement_ = placement;
}

}  // namespace warplife::render
