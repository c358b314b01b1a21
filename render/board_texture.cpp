#include "render/board_texture.hpp"

#include <cmath>
#include <utility>

#include "render/camera.hpp"

namespace warplife::render {
namespace {

constexpr int64_t margin = 16;  // Texels.
constexpr int long_period = 30;

// In views. A phase that the step has long passed over would show fires that are out.
constexpr int64_t phase_lifetime = 48;
constexpr int64_t long_lifetime = 120;

// Heat is carried over a zoom of up to this many levels.
constexpr int most_levels_apart = 10;

Size with_margin(Size size) { return whole(size).grown(margin).size(); }

Size gathered(Size size, int times) {
  const int64_t block = int64_t{1} << 2 * times;
  return {divide_up(size.width, block), divide_up(size.height, block)};
}

// Where `view` begins, in the texels of `other`. None if that is far outside any texture.
std::optional<glm::dvec2> offset_in(const Placement& other, const Placement& view) {
  const Place way = view.corner - other.corner;
  const Int side = power_of_two(other.level);
  const Int reach = side << 22;
  if (abs(way.x) > reach || abs(way.y) > reach) return std::nullopt;
  return glm::dvec2(ratio(way.x, side), ratio(way.y, side));
}

bool on_the_same_grid(const Placement& a, const Placement& b) {
  const Place way = a.corner - b.corner;
  return a.level == b.level && ((way.x | way.y) & (power_of_two(a.level) - 1)) == 0;
}

Pass& set_palette(Pass& pass, const Palette& palette) {
  return pass.set_colour("dead", palette.dead)
      .set_colour("sparse", palette.sparse)
      .set_colour("alive", palette.alive)
      .set_colour("active_colour", palette.active)
      .set_colour("trail", palette.trail)
      .set_colour("fire", palette.fire);
}

}  // namespace

Pass& set_states(Pass& pass, const Texture* states, const Palette& palette) {
  if (states != nullptr) pass.set("states", *states);
  return pass.set_flag("has_states", states != nullptr)
      .set_flag("light_ground", palette.is_light());
}

BoardTexture::BoardTexture(Size capacity)
    : shades_(capacity, TextureFormat::r16),
      colours_(with_margin(capacity), TextureFormat::rgba8),
      light_(with_margin(capacity), TextureFormat::rgba16),
      gathered_{Canvas(gathered(light_.size(), 1), TextureFormat::rgba32f),
                Canvas(gathered(light_.size(), 2), TextureFormat::rgba32f),
                Canvas(gathered(light_.size(), 3), TextureFormat::rgba32f)},
      halo_(gathered(light_.size(), 1), TextureFormat::rgba16),
      exposure_({1, 1}, TextureFormat::rgba32f),
      activity_{Texture(light_.size(), TextureFormat::rgba16),
                Texture(light_.size(), TextureFormat::rgba16)},
      trail_targets_{Target{&activity_[0], &colours_.texture},
                     Target{&activity_[1], &colours_.texture}},
      heat_targets_{Target{&activity_[0], &light_}, Target{&activity_[1], &light_}} {}

Texture& BoardTexture::states() {
  if (!states_) states_.emplace(shades_.texture.size(), TextureFormat::rgba8);
  return *states_;
}

void BoardTexture::forget() {
  earlier_placement_ = {};
  earlier_generation_.reset();
  views_ += long_lifetime;
}

void BoardTexture::begin_from_earlier(Pass& pass) const {
  const int levels = placement_.level - earlier_placement_.level;
  const std::optional<glm::dvec2> offset = std::abs(levels) <= most_levels_apart
                                               ? offset_in(earlier_placement_, colours_placement_)
                                               : std::nullopt;
  pass.begin()
      .set("shades", shades_.texture)
      .set("margin", glm::dvec2(margin))
      .set("view_texels", to_vector(placement_.texels))
      .set("earlier", activity_[earlier_])
      .set("earlier_offset", offset.value_or(glm::dvec2()))
      .set("earlier_scale", offset ? std::exp2(levels) : 1)
      .set("earlier_size", to_vector(offset ? earlier_placement_.texels : Size{}));
}

void BoardTexture::recall(Pass& pass, const std::string& name, const Memory* memory) const {
  const bool usable = memory != nullptr && views_ < memory->expires &&
                      on_the_same_grid(memory->placement, placement_);
  const std::optional<glm::dvec2> offset =
      usable ? offset_in(memory->placement, colours_placement_) : std::nullopt;
  pass.set((name + "_shades").c_str(), offset ? *memory->shades : shades_.texture)
      .set((name + ".offset").c_str(), offset.value_or(glm::dvec2()))
      .set((name + ".size").c_str(), to_vector(offset ? memory->placement.texels : Size{}));
}

void BoardTexture::remember(Memory& memory, const Int& generation) {
  if (!memory.shades) memory.shades.emplace(shades_.texture.size(), TextureFormat::r16);
  shades_.target.copy_to(*memory.shades, placement_.texels);
  memory.placement = placement_;
  memory.generation = generation;
  memory.expires = views_ + (&memory == &long_ago_ ? long_lifetime : phase_lifetime);
}

void BoardTexture::find_heat(Pass& pass, const Int& generation, bool later) {
  Memory& phase = phases_[modulo(generation, std::ssize(phases_))];
  const bool in_long_phase = modulo(generation - long_ago_.generation, long_period) == 0;
  heat_targets_[1 - earlier_].bind(whole(colours_placement_.texels));
  begin_from_earlier(pass);
  recall(pass, "six_ago", &phase);
  recall(pass, "thirty_ago", later && in_long_phase ? &long_ago_ : nullptr);
  // After a long step, what was hot before it says little.
  const Int step = generation - earlier_generation_.value_or(generation);
  pass.set("cooling", std::lerp(0.17, 1.0, ratio(step, step + 1000)));
  pass.set("level", placement_.level).set("elapsed", later ? 1 : 0).run();

  if (!later) return;
  remember(phase, generation);
  if (in_long_phase || views_ >= long_ago_.expires ||
      !on_the_same_grid(long_ago_.placement, placement_)) {
    remember(long_ago_, generation);
  }
}

void BoardTexture::spread_light(ColourPasses& passes) {
  const auto size = [&](int times) { return gathered(colours_placement_.texels, times); };
  for (int times = 0; times < std::ssize(gathered_); ++times) {
    gathered_[times].target.bind(whole(size(times + 1)));
    passes.gather.begin()
        .set("source", times == 0 ? light_ : gathered_[times - 1].texture)
        .set("source_size", to_vector(size(times)))
        .run();
  }
  exposure_.target.bind(whole({1, 1}));
  passes.exposure.begin()
      .set("source", gathered_[2].texture)
      .set("source_size", to_vector(size(3)))
      .run();
  halo_.target.bind(whole(size(1)));
  passes.halo.begin()
      .set("near", gathered_[0].texture)
      .set("near_size", to_vector(size(1)))
      .set("far", gathered_[1].texture)
      .set("far_size", to_vector(size(2)))
      .run();
}

void BoardTexture::colour(ColourPasses& passes, Placement placement, const Int& generation,
                          const Palette& palette, bool has_states) {
  if (generation < earlier_generation_) forget();
  const bool later = generation > earlier_generation_;
  if (later) ++views_;
  placement_ = std::move(placement);
  colours_placement_ = placement_.grown(margin);
  const Size size = colours_placement_.texels;
  const Texture* hues = has_states ? &states() : nullptr;

  if (placement_.level == 0) {
    trail_targets_[1 - earlier_].bind(whole(size));
    begin_from_earlier(passes.trails);
    set_states(passes.trails, hues, palette);
    set_palette(passes.trails, palette).set("elapsed", later ? 1 : 0).run();
  } else {
    find_heat(passes.heat, generation, later);
    spread_light(passes);
    colours_.target.bind(whole(size));
    set_states(passes.colour.begin(), hues, palette);
    set_palette(passes.colour, palette)
        .set("shades", shades_.texture)
        .set("margin", glm::dvec2(margin))
        .set("view_texels", to_vector(placement_.texels))
        .set("light", light_)
        .set("halo", halo_.texture)
        .set("halo_size", to_vector(gathered(size, 1)))
        .set("exposure", exposure_.texture)
        .set("level", placement_.level)
        .run();
  }

  if (!later) return;
  earlier_ = 1 - earlier_;
  earlier_placement_ = colours_placement_;
  earlier_generation_ = generation;
}

}  // namespace warplife::render
