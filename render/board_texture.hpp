// One view of the board on its way to the screen: its shades, then their colours.
#pragma once

#include <array>

#include "core/base/plane.hpp"
#include "render/gl_objects.hpp"
#include "render/palette.hpp"

namespace warplife::render {

// Where a view lies on the plane.
struct Placement {
  Place corner;  // Of its first texel's square of cells.
  Size texels;
  int level = 0;
};

// How a view relates to the one before it, which decides what becomes of the trails.
enum class Succession { unrelated, same_generation, later_generation };

class BoardTexture {
 public:
  explicit BoardTexture(Size capacity);

  // Write a view at this texture's corner, then call colour().
  Texture& shades() { return shades_; }
  void colour(Pass& colour_pass, Placement placement, Succession succession,
              const Palette& palette);

  const Texture& shades() const { return shades_; }
  const Texture& colours() const { return colours_; }
  const Placement& placement() const { return placement_; }

 private:
  Texture shades_;
  Texture colours_;
  std::array<Texture, 2> activity_;  // Each pass reads one and writes the other.
  std::array<Target, 2> targets_;
  size_t newest_ = 0;
  Placement placement_;
};

}  // namespace warplife::render
