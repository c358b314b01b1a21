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

// So many looks in a row that each match one of the last few.
constexpr int looks_for_a_steady_population = 6;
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
  const BoardSpec spec = world.spec();
  const bool open = spec.edges == Edges::open;
  // On the plane marks do not count, so a picture that has them tells nothing.
  const Int gap = open && spec.rule.marks() ? 0 : gap_to_same_picture(world, extent);
  if (gap > 0) return {Sign::Kind::picture, extent.population, gap};
  if (!open) return {};
  const bool steady = familiar_looks_ >= looks_for_a_steady_population;
  return {steady ? Sign::Kind::steady_population : Sign::Kind::population, extent.population};
}

Int Signs::gap_to_same_picture(const World& world, const Extent& extent) {
  if (extent.population == 0) return 1;
  const Box& bounds = extent.bounds;
  const Int side = std::max(bounds.width, bounds.height);
  const int level = std::max(bit_width(side - 1) - picture_depth, 0);
  const size_t picture = fingerprint(extent, world.view(bounds, level));
  const Int& first = first_seen_at_.try_emplace(picture, world.generation()).first->second;
  const Int gap = abs(world.generation() - first);
  const int telling =
      level == 0 ? 1 : generations_a_cell << std::min(level, highest_level_waited_for);
  return gap >= telling ? gap : 0;
}

}  // namespace warplife
