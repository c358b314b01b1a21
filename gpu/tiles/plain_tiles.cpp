#include "gpu/tiles/plain_tiles.hpp"

#include <array>
#include <bit>
#include <unordered_map>
#include <vector>

#include "core/base/host_memory.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::gpu::sparse {
namespace {

using PlainRow = std::array<uint64_t, 2>;  // Cell x of a tile is bit x + halo.
using PlainTile = std::array<PlainRow, tile_side>;
static_assert(sizeof(PlainTile) == sizeof(Tile));

constexpr int leaf_side = tree::tile_side;
constexpr int64_t tiles_in_a_copy = 4096;

struct PointHash {
  size_t operator()(Point point) const { return point.x * 0x9E3779B97F4A7C15 + point.y; }
};

template <typename Value>
using ByPoint = std::unordered_map<Point, Value, PointHash>;

// The 64 cells from a tile's cell x on, which may be left of it.
uint64_t cells_at(const PlainRow& row, int64_t x) {
  return cells_from(x + halo, [&](int64_t word) { return word == 0 || word == 1 ? row[word] : 0; });
}

double leaves_in(const tree::Nodes& nodes, tree::Id id,
                 std::unordered_map<tree::Id, double>& memo) {
  if (id == 0 || tree::is_tile(id)) return id == 0 ? 0 : 1;
  if (const auto known = memo.find(id); known != memo.end()) return known->second;
  double leaves = 0;
  for (const tree::Id child : nodes.quad(id)) leaves += leaves_in(nodes, child, memo);
  return memo[id] = leaves;
}

// Cuts a tree's leaves into tiles.
class Cutter {
 public:
  explicit Cutter(const TilePool& pool) : pool_(pool) {}

  void add(const tree::Nodes& nodes, const tree::Square& square) {
    if (square.id == 0) return;
    if (tree::is_tile(square.id)) return add(nodes.tile(square.id), to_point(square.corner));
    const tree::Quad quad = nodes.quad(square.id);
    const Place middle = square.middle();
    for (int i = 0; i < 4; ++i) {
      const Place corner{i % 2 == 0 ? square.corner.x : middle.x,
                         i / 2 == 0 ? square.corner.y : middle.y};
      add(nodes, {quad[i], square.level - 1, corner});
    }
  }

  std::vector<Key> keys;
  std::vector<PlainTile> tiles;

 private:
  void add(const tree::Tile& leaf, Point corner) {
    const Rect cells = rect_at(corner, {leaf_side, leaf_side});
    const Rect spots = tiles_over(cells);
    for (int64_t i = 0; i < spots.size().cells(); ++i) {
      const Spot spot{static_cast<int>(spots.x + i % spots.width),
                      static_cast<int>(spots.y + i / spots.width)};
      const Rect part = intersection(cells, cells_of(spot));
      const Point within = part.corner() - cells_of(spot).corner();
      PlainTile* tile = nullptr;
      for (int64_t y = 0; y < part.height; ++y) {
        const uint64_t run =
            leaf[part.y - corner.y + y] >> (part.x - corner.x) & low_bits<uint64_t>(part.width);
        if (run == 0) continue;
        if (tile == nullptr) tile = &tile_at(spot);
        for (int word = 0; word < 2; ++word) {
          (*tile)[within.y + y][word] |= cells_from(
              64 * word - halo - within.x, [&](int64_t index) { return index == 0 ? run : 0; });
        }
      }
    }
  }

  PlainTile& tile_at(Spot spot) {
    const auto [entry, is_new] = places_.try_emplace(key_of(spot), keys.size());
    if (!is_new) return tiles[entry->second];
    if (keys.size() >= tiles_in_a_copy && std::has_single_bit(keys.size())) {
      pool_.require_room(static_cast<double>(keys.size()));
      require_host_bytes(2 * keys.size() * sizeof(Tile), "a copy of the pattern in tiles");
    }
    keys.push_back(entry->first);
    return tiles.emplace_back();
  }

  const TilePool& pool_;
  std::unordered_map<Key, size_t> places_;
};

// `corner` is the tile's, on the bitmap. Its cells are all within it.
void draw(const PlainTile& tile, Point corner, Bitmap& bitmap) {
  const Rect part = intersection(rect_at(corner, {tile_side, tile_side}), whole(bitmap.size()));
  for (int64_t y = part.y; y < part.bottom(); ++y) {
    for (int64_t word = part.x / 64; 64 * word < part.right(); ++word) {
      bitmap.row(y)[word] |= cells_at(tile[y - corner.y], 64 * word - corner.x);
    }
  }
}

void draw(const PlainTile& tile, Point corner, ByPoint<tree::Tile>& leaves) {
  for (int64_t x = corner.x >> tree::tile_level; x * leaf_side < corner.x + tile_side; ++x) {
    tree::Tile* leaf = nullptr;
    for (int64_t y = corner.y; y < corner.y + tile_side; ++y) {
      if (y % leaf_side == 0) leaf = nullptr;
      const auto run =
          static_cast<uint32_t>(cells_at(tile[y - corner.y], x * leaf_side - corner.x));
      if (run == 0) continue;
      if (leaf == nullptr) leaf = &leaves[{x, y >> tree::tile_level}];
      (*leaf)[y % leaf_side] |= run;
    }
  }
}

// No leaf is left of or above the first square's corner.
Cells tree_of(const ByPoint<tree::Tile>& leaves, Rect frame) {
  tree::Draft draft;
  ByPoint<tree::Id> squares;
  for (const auto& [place, leaf] : leaves) squares[place] = draft.add(leaf);
  int level = tree::tile_level;
  for (; int64_t{1} << level < std::max(frame.width, frame.height); ++level) {
    ByPoint<tree::Quad> quads;
    for (const auto& [place, id] : squares) {
      quads[{place.x / 2, place.y / 2}][place.y % 2 * 2 + place.x % 2] = id;
    }
    squares.clear();
    for (const auto& [place, quad] : quads) squares[place] = draft.join(quad);
  }
  return {draft, {squares[{}], level, frame.corner()}, frame};
}

}  // namespace

void LooseTiles::reserve(int64_t tiles) {
  keys_.reserve(tiles * sizeof(Key));
  tiles_.reserve(tiles * sizeof(Tile));
}

LooseTiles::LooseTiles(TilePool& pool, Rect area) : area_(area) {
  const TileList all = pool.tiles();
  const Box spots = tiles_over(area);
  reserve(to_int64(std::min<Int>(all.count, spots.cells())));
  count_ = pool.counted(
      [&](unsigned long long* count) { gather_tiles(all, area, list(), count, pool.stream()); });
}

LooseTiles::LooseTiles(const TilePool& pool, const Cells& cells) {
  tree::Arrays nodes;
  const tree::Square square = cells.plant(nodes);
  std::unordered_map<tree::Id, double> memo;
  constexpr int leaves_across = tile_side / leaf_side + 2;
  pool.require_room(leaves_in(nodes, square.id, memo) / (leaves_across * leaves_across));
  Cutter cutter(pool);
  cutter.add(nodes, square);
  count_ = std::ssize(cutter.keys);
  if (count_ == 0) return;
  reserve(count_);
  pool.queue().copy(keys_.as<void>(), cutter.keys.data(), count_ * sizeof(Key));
  pool.queue().copy(tiles_.as<void>(), cutter.tiles.data(), count_ * sizeof(Tile));
  from_plain_order(list(), pool.stream());
}

Cells LooseTiles::to_cells(const std::stop_token& stop) {
  if (count_ == 0) return {};
  const Stream stream;
  to_plain_order(list(), stream.get());
  std::vector<Key> keys(count_);
  stream.copy(keys.data(), keys_.as<void>(), count_ * sizeof(Key));
  Rect all;
  for (const Key key : keys) all = enclosing(all, cells_of(spot_of(key)));

  const auto draw_all = [&](Point corner, auto& canvas) {
    std::vector<PlainTile> some(std::min(count_, tiles_in_a_copy));
    for (int64_t first = 0; first < count_ && !stop.stop_requested(); first += tiles_in_a_copy) {
      const int64_t count = std::min(count_ - first, tiles_in_a_copy);
      stream.copy(some.data(), tiles_.as<Tile>() + first, count * sizeof(Tile));
      for (int64_t i = 0; i < count; ++i) {
        draw(some[i], cells_of(spot_of(keys[first + i])).corner() - corner, canvas);
      }
    }
  };
  const uint64_t bytes = count_ * sizeof(Tile);
  if (const Rect frame = intersection(all, area_); bitmap_bytes(frame) <= 2 * bytes) {
    require_room_for_bitmap(frame);
    Bitmap bitmap(frame.size());
    draw_all(frame.corner(), bitmap);
    return Cells(std::move(bitmap), frame.corner());
  }
  require_host_bytes(2 * bytes, "a copy of the pattern");
  ByPoint<tree::Tile> leaves;
  draw_all(all.corner(), leaves);
  return tree_of(leaves, all);
}

}  // namespace warplife::gpu::sparse
