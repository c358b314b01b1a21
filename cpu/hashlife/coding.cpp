#include "cpu/hashlife/coding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/bits.hpp"
#include "core/life/state_looks.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife::cpu::hashlife {
namespace {

using tree::Square;
using tree::Tile;

constexpr int most_planes = 8;
constexpr uint8_t any_state = 0xFF;

Point quarter_at(Point corner, int child, int level) {
  return corner + Point{child % 2 << (level - 1), child / 2 << (level - 1)};
}

Square in_cells(const Square& magnified) {
  if (magnified.id == 0) return {};
  constexpr int scale = ByteLeaf::scale;
  return {magnified.id,
          magnified.level - scale,
          {magnified.corner.x >> scale, magnified.corner.y >> scale}};
}

// A store of bytes as a two-state tree at its true size: the cells whose states have a bit of
// `mask`. A tile is the node of that many cells. Only any_state may be counted or viewed, as the
// densities are its own, and under another mask an empty square need not be 0.
class Layer final : public tree::Nodes {
 public:
  Layer(const Store& store, uint8_t mask) : store_(store), mask_(mask) {}

  Quad quad(Id id) const override { return store_.quad(id); }
  float density(Id id) const override { return store_.density(id); }

  Tile tile(Id id) const override {
    Tile rows{};
    draw(id, tree::tile_level, {}, rows);
    return rows;
  }

 private:
  void draw(Id id, int level, Point corner, Tile& rows) const {
    if (id == 0) return;
    if (level > ByteLeaf::level) {
      for (int child = 0; child < 4; ++child) {
        draw(quad(id)[child], level - 1, quarter_at(corner, child, level), rows);
      }
      return;
    }
    const ByteLeaf& leaf = store_.leaf<ByteLeaf>(id);
    for (int y = 0; y < ByteLeaf::side; ++y) {
      rows[corner.y + y] |= which_have(&leaf.states[y * ByteLeaf::side], mask_) << corner.x;
    }
  }

  const Store& store_;
  uint8_t mask_;
};

// A square's mean colour is worked out once, from its quarters', and noted in the store. Notes have
// two bits more in each channel, so that roundings do not add up from level to level.
class MeanColours final : public tree::Colours {
 public:
  MeanColours(const Store& store, std::span<const uint32_t> palette) : store_(store) {
    for (size_t state = 1; state < palette.size(); ++state) {
      terms_[state] = uint64_t{1} << 48;
      for (int channel = 0; channel < 3; ++channel) {
        terms_[state] |= uint64_t{palette[state] >> 8 * channel & 255} << 16 * channel;
      }
    }
  }

  uint32_t of_node(Id id) const override {
    const uint32_t fine = noted(id);
    return (fine >> 2 & 0xFF) | (fine >> 4 & 0xFF00) | (fine >> 6 & 0xFF0000);
  }

  uint32_t within_tile(Id id, Point corner, int level) const override {
    for (int above = tree::tile_level; above > std::max(level, ByteLeaf::level); --above) {
      id = store_.quad(id)[(corner.y >> (above - 1) & 1) * 2 + (corner.x >> (above - 1) & 1)];
    }
    if (level >= ByteLeaf::level) return of_node(id);
    return mean_within(id, {corner.x % ByteLeaf::side, corner.y % ByteLeaf::side}, 1 << level, 8);
  }

 private:
  static constexpr int fine_bits = 10;
  static constexpr uint32_t known = 1U << 3 * fine_bits;

  // Of a part of a leaf that is not empty, with that many bits in a channel.
  uint32_t mean_within(Id id, Point corner, int side, int bits) const {
    const uint8_t* row = &store_.leaf<ByteLeaf>(id).states[corner.y * ByteLeaf::side + corner.x];
    uint64_t sums = 0;
    for (int y = 0; y < side; ++y, row += ByteLeaf::side) {
      for (int x = 0; x < side; ++x) sums += terms_[row[x]];
    }
    const uint32_t count = std::max<uint32_t>(sums >> 48, 1);
    uint32_t mean = 0;
    for (int channel = 0; channel < 3; ++channel) {
      const uint32_t sum = sums >> 16 * channel & 0xFFFF;
      mean |= (sum << (bits - 8)) / count << bits * channel;
    }
    return mean;
  }

  uint32_t mean_of_quarters(Id id) const {
    std::array<double, 3> sums{};
    double total = 0;
    for (const Id child : store_.quad(id)) {
      if (child == 0) continue;
      const double weight = store_.density(child);
      const uint32_t fine = noted(child);
      total += weight;
      for (int channel = 0; channel < 3; ++channel) {
        sums[channel] += weight * (fine >> fine_bits * channel & low_bits<uint32_t>(fine_bits));
      }
    }
    uint32_t mean = 0;
    for (int channel = 0; channel < 3; ++channel) {
      mean |= static_cast<uint32_t>(std::lrint(sums[channel] / total)) << fine_bits * channel;
    }
    return mean;
  }

  uint32_t noted(Id id) const {
    uint32_t& note = store_.colour_note(id);
    if (note == 0) {
      note = known | (tree::is_tile(id) ? mean_within(id, {}, ByteLeaf::side, fine_bits)
                                        : mean_of_quarters(id));
    }
    return note;
  }

  const Store& store_;
  std::array<uint64_t, Rule::most_states> terms_{};  // 16 bits for each channel, and a count.
};

// Makes one magnified tree from a two-state tree for each plane, all of the same square.
class Weaver {
 public:
  using Planes = std::array<Id, most_planes>;

  Weaver(Store& store, const tree::Nodes& from) : store_(store), from_(from) {}

  Square weave(const Planes& planes, const Square& square) {
    constexpr int scale = ByteLeaf::scale;
    return {node(planes, square.level),
            square.level + scale,
            {square.corner.x << scale, square.corner.y << scale}};
  }

 private:
  using Tiles = std::array<Tile, most_planes>;

  Id node(const Planes& planes, int level) {
    if (planes == Planes{}) return 0;
    return memo_.get(planes, [&] {
      if (level == tree::tile_level) {
        Tiles tiles;
        std::ranges::transform(planes, tiles.begin(), [&](Id id) { return from_.tile(id); });
        return part(tiles, level, {});
      }
      Quad quad;
      for (int child = 0; child < 4; ++child) {
        Planes below;
        std::ranges::transform(planes, below.begin(), [&](Id id) { return from_.quad(id)[child]; });
        quad[child] = node(below, level - 1);
      }
      return store_.join(quad);
    });
  }

  Id part(const Tiles& tiles, int level, Point corner) {
    if (level > ByteLeaf::level) {
      Quad quad;
      for (int child = 0; child < 4; ++child) {
        quad[child] = part(tiles, level - 1, quarter_at(corner, child, level));
      }
      return store_.join(quad);
    }
    ByteLeaf leaf{};
    for (int plane = 0; plane < most_planes; ++plane) {
      for (int y = 0; y < ByteLeaf::side; ++y) {
        uint32_t set = tiles[plane][corner.y + y] >> corner.x & low_bits<uint32_t>(ByteLeaf::side);
        for (; set != 0; set &= set - 1) {
          leaf.states[y * ByteLeaf::side + std::countr_zero(set)] |= 1U << plane;
        }
      }
    }
    return store_.add_leaf(leaf);
  }

  Store& store_;
  const tree::Nodes& from_;
  tree::Memo<Planes, Id> memo_;
};

}  // namespace

Coding::Coding(const Rule& rule) : planes_(rule.planes()), palette_(state_colours(rule)) {}

Box Coding::magnified(const Box& cells) const {
  return {cells.x << scale(), cells.y << scale(), cells.width << scale(), cells.height << scale()};
}

Square Coding::readable(Store& store, Square pattern) const {
  while (pattern.level < tree::tile_level + scale()) pattern = tree::expanded(store, pattern);
  return pattern;
}

Box Coding::bounds(const Store& store, const Square& pattern) const {
  return cells_under(tree::bounds(store, pattern));
}

Int Coding::population(const Store& store, const Square& pattern) const {
  if (planes_ == 1) return tree::population(store, pattern);
  return tree::population(Layer(store, any_state), in_cells(pattern));
}

View Coding::view(const Store& store, const Square& pattern, const Box& area, int level) const {
  if (planes_ == 1) return tree::view(store, pattern, area, level);
  const MeanColours colours(store, palette_);
  return tree::view(Layer(store, any_state), in_cells(pattern), area, level, &colours);
}

Cells Coding::read(const Store& store, const Square& pattern, const Box& area) const {
  if (planes_ == 1) return {store, pattern, area};
  std::vector<Cells> planes;
  planes.reserve(planes_);
  for (int plane = 0; plane < planes_; ++plane) {
    planes.emplace_back(Layer(store, 1U << plane), in_cells(pattern), area);
  }
  return Cells::from_planes(planes);
}

Square Coding::pasted(Store& store, Square pattern, const Cells& cells, Blend blend) const {
  if (blend == Blend::copy) pattern = tree::without(store, pattern, magnified(cells.frame()));
  const Blend how = blend == Blend::copy ? Blend::add : blend;
  if (planes_ == 1) return tree::blended(store, pattern, cells.plant(store), how);

  tree::Draft draft;
  const Square live = cells.occupied().plant(draft);
  Weaver weaver(store, draft);
  Weaver::Planes planes{};
  if ((blend == Blend::add || blend == Blend::erase) && pattern.id != 0) {
    planes.fill(live.id);
    pattern = tree::blended(store, pattern, weaver.weave(planes, live), Blend::erase);
  }
  if (blend == Blend::erase) return pattern;
  for (int plane = 0; plane < most_planes; ++plane) {
    planes[plane] = tree::realigned(draft, cells.plant(draft, plane), live.corner, live.level);
  }
  return tree::blended(store, pattern, weaver.weave(planes, live), how);
}

}  // namespace warplife::cpu::hashlife
