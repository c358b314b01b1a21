#include "core/life/tree/edit.hpp"

#include <algorithm>
#include <bit>

#include "core/base/bits.hpp"
#include "core/life/tree/memo.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife::tree {
namespace {

using Pair = std::array<uint32_t, 2>;

template <typename Child>
Id join_each(Builder& nodes, Child child) {
  return nodes.join({child(0), child(1), child(2), child(3)});
}

int level_to_hold(const Box& box) {
  return std::max(tile_level, bit_width(std::max(box.width, box.height) - 1));
}

Id part_of_bitmap(Builder& to, const Bitmap& cells, int plane, Point corner, int level) {
  const auto [width, height] = cells.size();
  if (corner.x >= width || corner.y >= height) return 0;
  if (level > tile_level) {
    const int64_t half = int64_t{1} << (level - 1);
    return join_each(to, [&](int child) {
      const Point offset{child % 2 * half, child / 2 * half};
      return part_of_bitmap(to, cells, plane, corner + offset, level - 1);
    });
  }
  Tile tile{};
  for (int64_t y = 0; y < std::min<int64_t>(tile_side, height - corner.y); ++y) {
    tile[y] = cells.row(corner.y + y, plane)[corner.x / 64] >> (corner.x % 64);
  }
  return tile == Tile{} ? 0 : to.add(tile);
}

// An edge of the area crosses every node of a level at the same place within it. So a node's part
// depends only on which edges cross it, and one bit of each edge's coordinate settles a level.
class Cropper {
 public:
  Cropper(Builder& to, const Nodes& from, const Box& inside)
      : to_(to), from_(from), edges_{inside.x, inside.y, inside.right() - 1, inside.bottom() - 1} {}

  // Bit i of `crossing` is for edges_[i].
  Id crop(Id id, int level, uint32_t crossing) {
    if (id == 0 || (crossing == 0 && &from_ == &to_)) return id;
    return memo_.get({id, crossing}, [&] {
      if (level == tile_level) return crop_tile(from_.tile(id), crossing);
      const Quad quad = from_.quad(id);
      return join_each(to_, [&](int child) -> Id {
        uint32_t still_crossing = crossing;
        for (int edge = 0; edge < 4; ++edge) {
          const bool in_far_half = (child >> (edge % 2) & 1) != 0;
          if ((crossing >> edge & 1) == 0 || bit_of(edges_[edge], level - 1) == in_far_half)
            continue;
          if (in_far_half == (edge >= 2)) return 0;
          still_crossing &= ~(1U << edge);
        }
        return crop(quad[child], level - 1, still_crossing);
      });
    });
  }

 private:
  Id crop_tile(Tile tile, uint32_t crossing) {
    std::array<int64_t, 4> at{0, 0, tile_side - 1, tile_side - 1};
    for (int edge = 0; edge < 4; ++edge) {
      if ((crossing >> edge & 1) != 0) at[edge] = modulo(edges_[edge], tile_side);
    }
    for (int y = 0; y < tile_side; ++y) {
      tile[y] &= y >= at[1] && y <= at[3] ? bit_range<uint32_t>(at[0], at[2] + 1) : 0;
    }
    return to_.add(tile);
  }

  Builder& to_;
  const Nodes& from_;
  std::array<Int, 4> edges_;  // The first column and row, then the last.
  Memo<Pair, Id> memo_;
};

// Cuts squares out of blocks of four, always at the same offset from the block's corner.
class Shifter {
 public:
  Shifter(Builder& nodes, const Place& offset)
      : nodes_(nodes),
        offset_(offset),
        aligned_across_(mpz_scan1(offset.x.get_mpz_t(), 0)),
        aligned_down_(mpz_scan1(offset.y.get_mpz_t(), 0)) {}

  Id cut(Quad block, int level) {
    if (aligned_across_ >= static_cast<mp_bitcnt_t>(level)) block[1] = block[3] = 0;
    if (aligned_down_ >= static_cast<mp_bitcnt_t>(level)) block[2] = block[3] = 0;
    if (std::min(aligned_across_, aligned_down_) >= static_cast<mp_bitcnt_t>(level))
      return block[0];
    if (block == Quad{}) return 0;
    return memo_.get(
        block, [&] { return level == tile_level ? cut_tile(block) : cut_node(block, level); });
  }

 private:
  Id cut_node(const Quad& block, int level) {
    std::array<Quad, 4> children{};
    std::ranges::transform(block, children.begin(), [&](Id id) { return nodes_.quad(id); });
    const auto at = [&](int x, int y) { return children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]; };
    return join_each(nodes_, [&](int child) {
      const int x = child % 2 + (bit_of(offset_.x, level - 1) ? 1 : 0);
      const int y = child / 2 + (bit_of(offset_.y, level - 1) ? 1 : 0);
      return cut({at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}, level - 1);
    });
  }

  Id cut_tile(const Quad& block) {
    std::array<Tile, 4> tiles{};
    std::ranges::transform(block, tiles.begin(), [&](Id id) { return nodes_.tile(id); });
    const Point from{modulo(offset_.x, tile_side), modulo(offset_.y, tile_side)};
    Tile tile{};
    for (int y = 0; y < tile_side; ++y) {
      const int64_t west = (from.y + y) / tile_side * 2;
      const int64_t row = (from.y + y) % tile_side;
      tile[y] = (uint64_t{tiles[west + 1][row]} << tile_side | tiles[west][row]) >> from.x;
    }
    return nodes_.add(tile);
  }

  Builder& nodes_;
  Place offset_;
  mp_bitcnt_t aligned_across_;  // Up to this level, the offset is a whole number of nodes.
  mp_bitcnt_t aligned_down_;
  Memo<Quad, Id> memo_;
};

// The node of that level which holds the cell, counted from the square's corner.
Id node_at(const Nodes& nodes, const Square& square, const Place& cell, int level) {
  if (!square.box().contains(square.corner + cell)) return 0;
  Id id = square.id;
  for (int above = square.level; above > level && id != 0; --above) {
    id = nodes.quad(id)[(bit_of(cell.y, above - 1) ? 2 : 0) + (bit_of(cell.x, above - 1) ? 1 : 0)];
  }
  return id;
}

Id blend_aligned(Builder& nodes, Id old, Id added, Blend blend, Memo<Pair, Id>& memo) {
  if (added == 0) return old;
  if (old == 0) return blend == Blend::erase ? 0 : added;
  if (old == added) return blend == Blend::add ? old : 0;
  return memo.get({old, added}, [&] {
    if (is_tile(old)) {
      Tile tile = nodes.tile(old);
      std::ranges::transform(tile, nodes.tile(added), tile.begin(),
                             [&](uint32_t a, uint32_t b) { return blended(a, b, blend); });
      return nodes.add(tile);
    }
    const Quad a = nodes.quad(old);
    const Quad b = nodes.quad(added);
    return join_each(
        nodes, [&](int child) { return blend_aligned(nodes, a[child], b[child], blend, memo); });
  });
}

Point turned_cell(Point cell, int64_t side, Turn turn) {
  return turned_within({side, side}, rect_at(cell, {1, 1}), turn).corner();
}

Id turn_node(Builder& to, const Nodes& from, Id id, Turn turn, Memo<Id, Id>& memo) {
  if (id == 0) return 0;
  return memo.get(id, [&] {
    if (is_tile(id)) {
      const Tile before = from.tile(id);
      Tile after{};
      for (int y = 0; y < tile_side; ++y) {
        for (uint32_t live = before[y]; live != 0; live &= live - 1) {
          const Point cell = turned_cell({std::countr_zero(live), y}, tile_side, turn);
          after[cell.y] |= 1U << cell.x;
        }
      }
      return to.add(after);
    }
    const Quad before = from.quad(id);
    Quad after{};
    for (int child = 0; child < 4; ++child) {
      const Point quarter = turned_cell({child % 2, child / 2}, 2, turn);
      after[2 * quarter.y + quarter.x] = turn_node(to, from, before[child], turn, memo);
    }
    return to.join(after);
  });
}

}  // namespace

Square from_bitmap(Builder& to, const Bitmap& cells, const Place& corner, int plane) {
  const int level = level_to_hold(whole(cells.size()));
  return {part_of_bitmap(to, cells, plane, {}, level), level, corner};
}

Square filled(Builder& to, const Box& box) {
  Tile full{};
  full.fill(~0U);
  Square square{to.add(full), tile_level, box.corner()};
  for (const int level = level_to_hold(box); square.level < level; ++square.level) {
    square.id = join_each(to, [&](int) { return square.id; });
  }
  return copy(to, to, square, box);
}

Square copy(Builder& to, const Nodes& from, const Square& square, const Box& area) {
  const Box inside = intersection(area, square.box()).moved(-square.corner);
  const Id id =
      inside.empty() ? 0 : Cropper(to, from, inside).crop(square.id, square.level, 0b1111);
  return {id, square.level, square.corner};
}

Square expanded(Builder& nodes, const Square& square) {
  const Place corner = square.corner - (square.middle() - square.corner);
  if (square.level == tile_level) {
    return {realigned(nodes, square, corner, tile_level + 1), tile_level + 1, corner};
  }
  const Quad quad = nodes.quad(square.id);
  const Id id = join_each(nodes, [&](int child) {
    Quad around{};
    around[3 - child] = quad[child];
    return nodes.join(around);
  });
  return {id, square.level + 1, corner};
}

Square centre(Builder& nodes, const Square& square) {
  const Quad quad = nodes.quad(square.id);
  const Int quarter = power_of_two(square.level - 2);
  return {join_each(nodes, [&](int child) { return nodes.quad(quad[child])[3 - child]; }),
          square.level - 1, square.corner + Place{quarter, quarter}};
}

Id realigned(Builder& nodes, Square source, const Place& corner, int level) {
  for (; source.level < level; ++source.level) source.id = nodes.join({source.id, 0, 0, 0});
  const Place offset = corner - source.corner;
  const Int side = power_of_two(level);
  Quad block{};
  for (int child = 0; child < 4; ++child) {
    block[child] =
        node_at(nodes, source, offset + Place{child % 2 * side, child / 2 * side}, level);
  }
  return Shifter(nodes, offset).cut(block, level);
}

Square blended(Builder& nodes, Square old, const Square& added, Blend blend) {
  if (blend != Blend::erase) {
    if (old.id == 0) return added;
    const Box live = bounds(nodes, added);
    while (!old.box().contains(live)) old = expanded(nodes, old);
  }
  Memo<Pair, Id> memo;
  old.id =
      blend_aligned(nodes, old.id, realigned(nodes, added, old.corner, old.level), blend, memo);
  return old;
}

Square without(Builder& nodes, const Square& square, const Box& area) {
  return blended(nodes, square, copy(nodes, nodes, square, area), Blend::erase);
}

Id turned(Builder& to, const Nodes& from, Id id, Turn turn) {
  Memo<Id, Id> memo;
  return turn_node(to, from, id, turn, memo);
}

}  // namespace warplife::tree
