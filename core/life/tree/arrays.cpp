#include "core/life/tree/arrays.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"

namespace warplife::tree {
namespace {

// Asks ahead for the next so many, with their entries in the memos of whatever is making the tree.
void make_room(size_t count) {
  constexpr size_t at_a_time = 1 << 12;
  constexpr uint64_t bytes_each = 320;
  if (count == 0 || count % at_a_time != 0) return;
  if (count >= tile_flag / 2) throw OutOfMemory("the pattern has too many distinct parts");
  if (const uint64_t free = free_host_bytes(); at_a_time * bytes_each > free) {
    throw OutOfMemory(fmt::format(
        "the pattern's tree needs more than the {} of memory that is left", format_bytes(free)));
  }
}

}  // namespace

float density_of(const Tile& tile) {
  int population = 0;
  for (const uint32_t row : tile) population += std::popcount(row);
  return static_cast<float>(population) / (tile_side * tile_side);
}

float density_of(const Nodes& nodes, const Quad& quad) {
  float sum = 0;
  for (const Id child : quad) sum += nodes.density(child);
  return sum == 0 ? 0 : std::max(sum / 4, 4 * std::numeric_limits<float>::min());
}

float Arrays::density(Id id) const {
  if (id == 0) return 0;
  return is_tile(id) ? leaves_[id - tile_flag].density : branches_[id - 1].density;
}

Id Arrays::join(const Quad& quad) {
  if (quad == Quad{}) return 0;
  make_room(branches_.size());
  branches_.push_back({quad, density_of(*this, quad)});
  return branches_.size();
}

Id Arrays::add(const Tile& tile) {
  if (tile == Tile{}) return 0;
  make_room(leaves_.size());
  leaves_.push_back({tile, density_of(tile)});
  return tile_flag + leaves_.size() - 1;
}

uint64_t Arrays::bytes() const {
  return branches_.size() * sizeof(Branch) + leaves_.size() * sizeof(Leaf);
}

Id Draft::join(const Quad& quad) {
  return joined_.get(quad, [&] { return Arrays::join(quad); });
}

Id Draft::add(const Tile& tile) {
  return added_.get(tile, [&] { return Arrays::add(tile); });
}

}  // namespace warplife::tree
