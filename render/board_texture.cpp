#include "render/board_texture.hpp"

#include <utility>

#include "render/camera.hpp"

namespace warplife::render {

BoardTexture::BoardTexture(Size capacity)
    : shades_(capacity, TextureFormat::r8),
      colours_(capacity, TextureFormat::rgba8),
      activity_{Texture(capacity, TextureFormat::rg8), Texture(capacity, TextureFormat::rg8)},
      targets_{Target{&colours_, &activity_[0]}, Target{&colours_, &activity_[1]}} {}

void BoardTexture::colour(Pass& colour_pass, Placement placement, Succession succession,
                          const Palette& palette) {
  const Place shift = placement.corner - placement_.corner;
  const Place texels{shift.x >> placement.level, shift.y >> placement.level};
  const bool comparable =
      succession != Succession::unrelated && placement.level == placement_.level &&
      shift == Place{texels.x << placement.level, texels.y << placement.level} &&
      Box(centred(Size{max_side, max_side})).contains(texels);

  targets_[1 - newest_].bind(whole(placement.texels));
  colour_pass.begin()
      .set("shades", shades_)
      .set("earlier", activity_[newest_])
      .set("earlier_offset", to_vector(comparable ? to_point(texels) : Point{}))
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
  placement_ = std::move(placement);
}

}  // namespace warplife::render
