#include "core/life/tree/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "core/base/bits.hpp"
#include "core/life/tree/memo.hpp"

namespace warplife::tree {
namespace {

Int count(const Nodes& nodes, Id id, int level, Memo<Id, Int>& memo) {
  if (id == 0 || level <= exact_density_level) return std::ldexp(nodes.density(id), 2 * level);
  return memo.get(id, [&] {
    Int sum;
    for (const Id child : nodes.quad(id)) sum += count(nodes, child, level - 1, memo);
    return sum;
  });
}

enum Side { west, north, east, south };

int margin_of(const Tile& tile, Side side) {
  uint32_t occupied = 0;  // A bit for each column, or for each row.
  for (int y = 0; y < tile_side; ++y) {
    occupied |= side == west || side == east ? tile[y] : uint32_t{tile[y] != 0} << y;
  }
  return side < east ? std::countr_zero(occupied) : std::countl_zero(occupied);
}

// The empty cells between one side and the nearest live one. It follows only the distinct nodes of
// the outermost line that holds any.
Int margin(const Nodes& nodes, const Square& square, Side side) {
  Int empty;
  std::vector<Id> line{square.id};
  for (int level = square.level; level > tile_level; --level) {
    std::vector<Id> outer;
    std::vector<Id> inner;
    for (const Id id : line) {
      const Quad quad = nodes.quad(id);
      for (int child = 0; child < 4; ++child) {
        const bool is_outer = (child >> (side % 2) & 1) == side / 2;
        if (quad[child] != 0) (is_outer ? outer : inner).push_back(quad[child]);
      }
    }
    if (outer.empty()) empty += power_of_two(level - 1);
    line = outer.empty() ? std::move(inner) : std::move(outer);
    std::ranges::sort(line);
    line.erase(std::unique(line.begin(), line.end()), line.end());
  }
  int least = tile_side;
  for (const Id id : line) least = std::min(least, margin_of(nodes.tile(id), side));
  return empty + least;
}

// Visits the nodes of one level that are not empty and fall within a window. Positions count such
// nodes from the window's corner, and `height` is how many levels above them a node is.
template <typename Visit>
struct Walk {
  const Nodes& nodes;
  Size window;
  Visit visit;

  void from_far(Id id, int height, const Place& at) {
    const Int span = power_of_two(height);
    if (id == 0 || intersection(Box{at.x, at.y, span, span}, whole(window)).empty()) return;
    if (height < 60) return from_near(id, height, to_point(at));
    const Quad quad = nodes.quad(id);
    for (int child = 0; child < 4; ++child) {
      from_far(quad[child], height - 1, at + Place{child % 2 * span / 2, child / 2 * span / 2});
    }
  }

  void from_near(Id id, int height, Point at) {
    if (height == 0) return visit(id, at);
    const int64_t half = int64_t{1} << (height - 1);
    const Quad quad = nodes.quad(id);
    for (int child = 0; child < 4; ++child) {
      const Rect part{at.x + child % 2 * half, at.y + child / 2 * half, half, half};
      if (quad[child] == 0 || intersection(part, whole(window)).empty()) continue;
      from_near(quad[child], height - 1, part.corner());
    }
  }
};

// Calls visit(id, corner) for the nodes of `level` that touch a rectangle of texels. `origin` is on
// the square's grid of texels, and a node's corner is counted in texels from there.
template <typename Visit>
void for_each_node(const Nodes& nodes, const Square& square, int level, const Place& origin,
                   int texel_level, Size texels, Visit visit) {
  const int64_t side = int64_t{1} << (level - texel_level);
  const Place from = origin - square.corner;
  const Point within{modulo(from.x >> texel_level, side), modulo(from.y >> texel_level, side)};
  const Size window{divide_up(within.x + texels.width, side),
                    divide_up(within.y + texels.height, side)};
  const auto in_texels = [&](Id id, Point at) {
    visit(id, Point{at.x * side, at.y * side} - within);
  };
  Walk<decltype(in_texels)>{nodes, window, in_texels}.from_far(
      square.id, square.level - level, -Place{from.x >> level, from.y >> level});
}

Shade shade_of(double density) { return static_cast<Shade>(std::ceil(full_shade * density)); }

// Calls paint(index, shade, its corner in the tile) for each texel that is not empty.
template <typename Paint>
void shade_tile(const Tile& tile, Point corner, int level, Size size, Paint paint) {
  const int side = 1 << level;
  const auto texel_columns = low_bits<uint32_t>(side);
  for (int top = 0; top < tile_side; top += side) {
    uint32_t any = 0;
    for (int y = top; y < top + side; ++y) any |= tile[y];
    while (any != 0) {
      const int left = std::countr_zero(any) & -side;
      any &= ~(texel_columns << left);
      const Point texel = corner + Point{left >> level, top >> level};
      if (!whole(size).contains(texel)) continue;
      int live = level == 0 ? 1 : 0;
      for (int y = top; y < top + side && level > 0; ++y) {
        live += std::popcount(tile[y] >> left & texel_columns);
      }
      paint(texel.y * size.width + texel.x, shade(live, level), Point{left, top});
    }
  }
}

}  // namespace

Int population(const Nodes& nodes, const Square& square) {
  Memo<Id, Int> memo;
  return count(nodes, square.id, square.level, memo);
}

Box bounds(const Nodes& nodes, const Square& square) {
  if (square.id == 0) return {};
  const Int side = power_of_two(square.level);
  const Place near{margin(nodes, square, west), margin(nodes, square, north)};
  return Box{near.x, near.y, side - near.x - margin(nodes, square, east),
             side - near.y - margin(nodes, square, south)}
      .moved(square.corner);
}

void draw(const Nodes& nodes, const Square& square, const Place& corner, Bitmap& bitmap,
          int plane) {
  const Size size = bitmap.size();
  for_each_node(nodes, square, tile_level, corner, 0, size, [&](Id id, Point at) {
    const Rect part = intersection(rect_at(at, {tile_side, tile_side}), whole(size));
    const Tile tile = nodes.tile(id);
    for (int64_t y = part.y; y < part.bottom(); ++y) {
      const uint64_t cells = tile[y - at.y] >> (part.x - at.x) & low_bits<uint64_t>(part.width);
      uint64_t* word = &bitmap.row(y, plane)[part.x / 64];
      word[0] |= cells << (part.x % 64);
      if (part.x % 64 + part.width > 64) word[1] |= cells >> (64 - part.x % 64);
    }
  });
}

View view(const Nodes& nodes, const Square& square, const Box& area, int level,
          const Colours* colours) {
  const Box seen = intersection(area, square.box());
  if (seen.empty() || square.id == 0) return {.origin = area.corner(), .level = level};
  // A tile has no quarters to shade apart, so from afar it is one texel.
  const bool in_quarters = square.level > tile_level && level >= square.level;
  const bool as_one = square.level == tile_level && level >= tile_level;
  const Box texels = texels_over(seen.moved(-(as_one ? square.corner : square.middle())), level);
  const Place origin =
      (as_one ? square.corner : square.middle()) + Place{texels.x << level, texels.y << level};
  const Size size = size_of(texels);
  std::vector<Shade> shades(size.cells());
  std::vector<uint32_t> means(colours != nullptr ? size.cells() : 0);
  const auto paint_node = [&](Id id, Point at, Shade shade) {
    shades[at.y * size.width + at.x] = shade;
    if (colours != nullptr) means[at.y * size.width + at.x] = colours->of_node(id);
  };
  const auto shade_node = [&](Id id, Point at, int node_level) {
    if (id == 0 || !whole(size).contains(at)) return;
    const double density = std::ldexp(nodes.density(id), 2 * (node_level - level));
    paint_node(id, at, std::max<Shade>(shade_of(density), 1));
  };

  if (as_one) {
    shade_node(square.id, {}, square.level);
  } else if (in_quarters) {
    for (int child = 0; child < 4; ++child) {
      const Point at = Point{child % 2 - 1, child / 2 - 1} - to_point(texels.corner());
      shade_node(nodes.quad(square.id)[child], at, square.level - 1);
    }
  } else if (level < tile_level) {
    for_each_node(nodes, square, tile_level, origin, level, size, [&](Id id, Point at) {
      shade_tile(nodes.tile(id), at, level, size, [&](int64_t texel, Shade shade, Point within) {
        shades[texel] = shade;
        if (colours != nullptr) means[texel] = colours->within_tile(id, within, level);
      });
    });
  } else {
    for_each_node(nodes, square, level, origin, level, size,
                  [&](Id id, Point at) { paint_node(id, at, shade_of(nodes.density(id))); });
  }
  return {origin, level,
          std::make_shared<HostViewImage>(size, std::move(shades), std::move(means))};
}

}  // namespace warplife::tree
