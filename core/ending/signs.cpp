#include "core/ending/signs.hpp"

#include <algorithm>

#include "core/ending/fingerprint.hpp"

namespace warplife {
namespace {

constexpr size_t most_remembered = size_t{1} << 17;

// A picture has up to 2^8 texels a side.
constexpr int picture_depth = 8;

// A ship shows in a picture only once it leaves its texel, and a glider takes 4 generations a cell.
constexpr int generations_a_cell = 8;
constexpr int highest_level_waited_for = 9;

// On the plane, so many looks in a row that each match one of the last few.
constexpr int familiar_looks_for_a_strong_sign = 6;
constexpr int recent_looks = 16;

constexpr int64_t large_prime = (int64_t{1} << 61) - 1;

}  // namespace

Sign Signs::look(const World& world) {
  if (std::max(last_look_at_.size(), first_seen_at_.size()) >= most_remembered) *this = {};
  const Extent extent = world.extent();
  int64_t& last_look = last_look_at_[modulo(extent.population, large_prime)];
  const bool seen = last_look > 0;
  familiar_looks_ = seen && looks_ - last_look < recent_looks ? familiar_looks_ + 1 : 0;
  last_look = ++looks_;
  if (!seen) return {};
  if (extent.population == 0) return {.strength = Sign::Strength::strong, .gap = 1};
  if (world.spec().edges != Edges::open) return compare_picture(world, extent);
  // Ships change every picture of the plane, but not its population.
  const bool steady = familiar_looks_ >= familiar_looks_for_a_strong_sign;
  return {steady ? Sign::Strength::strong : Sign::Strength::weak, extent.population};
}

Sign Signs::compare_picture(const World& world, const Extent& extent) {
  const Box& bounds = extent.bounds;
  const Int side = std::max(bounds.width, bounds.height);
  const int level = std::max(bit_width(side - 1) - picture_depth, 0);
  const size_t picture = fingerprint(extent, world.view(bounds, level));
  const Int& first = first_seen_at_.try_emplace(picture, world.generation()).first->second;
  const Int gap = abs(world.generation() - first);
  const int telling =
      level == 0 ? 1 : generations_a_cell << std::min(level, highest_level_waited_for);
  return gap >= telling ? Sign{Sign::Strength::strong, extent.population, gap} : Sign{};
}

}  // namespace warplife
