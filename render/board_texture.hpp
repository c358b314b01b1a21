// One view of the board on its way to the screen: its shades, what changes in them, then colours.
// The shaders say how: trails.frag for single cells, and heat.frag to colour.frag from afar.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "render/gl_objects.hpp"
#include "render/palette.hpp"
#include "render/placement.hpp"

namespace warplife::render {

struct ColourPasses {
  Pass trails{"shaders/trails.frag", "shaders/states.glsl"};
  Pass heat{"shaders/heat.frag"};
  Pass gather{"shaders/gather.frag"};
  Pass exposure{"shaders/exposure.frag"};
  Pass halo{"shaders/halo.frag"};
  Pass colour{"shaders/colour.frag", "shaders/states.glsl"};
};

// For states.glsl. `states` is null under a rule with only two.
Pass& set_states(Pass& pass, const Texture* states, const Palette& palette);

class BoardTexture {
 public:
  explicit BoardTexture(Size capacity);

  // Write a view at the corner of the first, and of both if it `has_states`, then call colour().
  Texture& shades() { return shades_.texture; }
  Texture& states();
  void colour(ColourPasses& passes, Placement placement, const Int& generation,
              const Palette& palette, bool has_states);
  // The next view will owe nothing to those so far.
  void forget();

  const Texture& shades() const { return shades_.texture; }
  const Placement& placement() const { return placement_; }

  // These have a margin round the shades, for halos to spread into.
  const Texture& colours() const { return colours_.texture; }
  const Placement& colours_placement() const { return colours_placement_; }

 private:
  struct Canvas {
    Canvas(Size size, TextureFormat format) : texture(size, format), target{&texture} {}

    Texture texture;
    Target target;
  };
  // An earlier view's shades, to compare a later one with.
  struct Memory {
    std::optional<Texture> shades;
    Placement placement;
    Int generation;
    int64_t expires = 0;  // As a count of views.
  };

  void begin_from_earlier(Pass& pass) const;
  void recall(Pass& pass, const std::string& name, const Memory* memory) const;
  void remember(Memory& memory, const Int& generation);
  void find_heat(Pass& pass, const Int& generation, bool later);
  void spread_light(ColourPasses& passes);

  Canvas shades_;
  std::optional<Texture> states_;
  Placement placement_;
  Canvas colours_;
  Placement colours_placement_;
  Texture light_;
  std::array<Canvas, 3> gathered_;  // The light at a quarter of the side, a 16th and a 64th.
  Canvas halo_;
  Canvas exposure_;

  // A pass reads one and writes the other. They swap only as generations pass, so on a paused board
  // what glowed is still there after a look elsewhere.
  std::array<Texture, 2> activity_;
  std::array<Target, 2> trail_targets_;
  std::array<Target, 2> heat_targets_;
  size_t earlier_ = 0;
  Placement earlier_placement_;
  std::optional<Int> earlier_generation_;

  std::array<Memory, 6> phases_;  // By the generation, modulo their number.
  Memory long_ago_;
  int64_t views_ = 0;  // Of a new generation.
};

}  // namespace warplife::render
