// Moving cells into and out of the pool.
#include "gpu/board/sources.cuh"
#include "gpu/kernels/sparse/directory.cuh"
#include "gpu/tiles/access.cuh"

namespace warplife::gpu::sparse {
namespace {

// A supply is a number of tiles, each with a key and rows.
constexpr int64_t tiles_in(const Listed& supply) { return supply.list.count; }

__device__ Key key_in(const Listed& supply, int64_t index) {
  const Key key = supply.list.keys[index];
  const Spot spot = spot_of(key);
  return key == 0 ? 0 : key_of({spot.x + supply.move.x, spot.y + supply.move.y});
}

__device__ Group row_in(const Listed& supply, int64_t index, int y) {
  const Group row = supply.list.tiles[index].row[y];
  return row ^ (row & row_within(spot_of(supply.list.keys[index]), y, supply.without));
}

__device__ SoupGenerator source_of(const SoupArea& supply) { return SoupGenerator(supply.soup); }
__device__ BoardSource source_of(const BoardArea& supply) { return {supply.board, supply.corner}; }
__device__ BitmapSource source_of(const BitmapArea& supply) {
  return {supply.words, divide_up(supply.area.width, 64)};
}

template <typename Area>
constexpr int64_t tiles_in(const Area& supply) {
  return tiles_over(supply.area).size().cells();
}

template <typename Area>
__device__ Key key_in(const Area& supply, int64_t index) {
  const Rect tiles = tiles_over(supply.area);
  return key_of({static_cast<int>(tiles.x + index % tiles.width),
                 static_cast<int>(tiles.y + index / tiles.width)});
}

template <typename Area>
__device__ Group row_in(const Area& supply, Spot spot, int y) {
  const Group inside = row_within(spot, y, supply.area);
  if (!any_cell(inside)) return inside;
  const Point from = cells_of(spot).corner() + Point{-halo, y} - supply.area.corner();
  const auto source = source_of(supply);
  return woven(source.cells(from.x, from.y), source.cells(from.x + 64, from.y)) & inside;
}

// A lane takes every 32nd row, so that a warp's accesses coalesce.
__device__ int row_of_turn(int turn) { return turn * warp_lanes + own_lane(); }

struct Supplied {
  Key key;  // 0 if it has no live cell.
  Rows rows;
};

template <typename RowAt>
__device__ __forceinline__ Supplied with_rows(Key key, RowAt row_at) {
  Supplied tile = {};
  if (key == 0) return tile;
  Group life = {};
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    if (row_of_turn(i) < tile_side) tile.rows.row[i] = row_at(row_of_turn(i));
    life = life | tile.rows.row[i];
  }
  if (__any_sync(all_lanes, any_cell(life))) tile.key = key;
  return tile;
}

__device__ __forceinline__ Supplied tile_in(const Listed& supply, int64_t index) {
  return with_rows(key_in(supply, index), [&](int y) { return row_in(supply, index, y); });
}

template <typename Area>
__device__ __forceinline__ Supplied tile_in(const Area& supply, int64_t index) {
  const Key key = key_in(supply, index);
  return with_rows(key, [&](int y) { return row_in(supply, spot_of(key), y); });
}

__device__ __forceinline__ void blend_rows(Tile& tile, const Rows& rows, Blend blend) {
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    if (row_of_turn(i) >= tile_side) continue;
    Group row = tile.row[row_of_turn(i)];
    for (int j = 0; j < group_words; ++j) {
      row.word[j] = static_cast<uint32_t>(blended(row.word[j], rows.row[i].word[j], blend));
    }
    tile.row[row_of_turn(i)] = row;
  }
}

template <typename Supply>
__global__ void count_supplied(const Supply supply, unsigned long long* count) {
  for (int64_t index = first_item(); index < tiles_in(supply); index += warps_in_grid()) {
    if (tile_in(supply, index).key != 0 && own_lane() == 0) atomicAdd(count, 1ULL);
  }
}

template <typename Supply>
__global__ void paste_supplied(const Pool pool, const Supply supply, Blend blend) {
  for (int64_t index = first_item(); index < tiles_in(supply); index += warps_in_grid()) {
    const Supplied tile = tile_in(supply, index);
    if (tile.key == 0) continue;
    unsigned slot = 0;
    if (const Key key = neighbour_key(pool.terrain, spot_of(tile.key)); key != 0) {
      if (blend == Blend::erase) {
        slot = find(pool, key).slot;
      } else {
        Entry* entry = find_or_add(pool, key, 1);
        wake(pool, entry, key, 1);
        if (own_lane() == middle_lane) {
          slot = entry->slot != 0 ? entry->slot : take_slot(pool, entry, key);
        }
      }
    }
    slot = __shfl_sync(all_lanes, slot, middle_lane);
    if (slot != 0) blend_rows(pool.cells[slot], tile.rows, blend);
  }
}

__global__ void gather_within(const TileList from, const Rect area, const TileList to,
                              unsigned long long* count) {
  for (int64_t index = first_item(); index < from.count; index += warps_in_grid()) {
    const Key key = from.keys[index];
    if (intersection(cells_of(spot_of(key)), area).empty()) continue;
    const Supplied tile = with_rows(
        key, [&](int y) { return from.tiles[index].row[y] & row_within(spot_of(key), y, area); });
    if (tile.key == 0) continue;
    const auto place = __shfl_sync(all_lanes, own_lane() == 0 ? atomicAdd(count, 1ULL) : 0ULL, 0);
    if (own_lane() == 0) to.keys[place] = key;
#pragma unroll
    for (int i = 0; i < lane_rows; ++i) {
      if (row_of_turn(i) < tile_side) to.tiles[place].row[row_of_turn(i)] = tile.rows.row[i];
    }
  }
}

__global__ void reorder_rows(Group* rows, int64_t count, bool to_plain) {
  if (linear_thread() >= count) return;
  const Group row = rows[linear_thread()];
  const auto low = [](uint64_t cells) { return static_cast<uint32_t>(cells); };
  const auto half = [&](int j) { return uint64_t{row.word[j + 1]} << 32 | row.word[j]; };
  const uint64_t first = unwoven(row, 0);
  const uint64_t second = unwoven(row, 1);
  rows[linear_thread()] =
      to_plain ? Group{{low(first), low(first >> 32), low(second), low(second >> 32)}}
               : woven(half(0), half(2));
}

void reorder(const TileList& list, bool to_plain, cudaStream_t stream) {
  if (list.count == 0) return;
  const int64_t rows = list.count * tile_side;
  launch(reorder_rows, linear(rows, stream), reinterpret_cast<Group*>(list.tiles), rows, to_plain);
}

struct PoolSource {
  Pool pool;
  Point corner;

  __device__ uint64_t cells(int64_t x, int64_t y) const {
    const Point cell = corner + Point{x, y};
    const Spot first{static_cast<int>(tile_over(cell.x)), static_cast<int>(tile_over(cell.y))};
    const Point within = cell - cells_of(first).corner();
    const auto part = [&](int next) {
      const unsigned slot = find(pool, key_of({first.x + next, first.y})).slot;
      const int by = next * tile_side - halo - static_cast<int>(within.x);
      return moved(pool.cells[slot].row[within.y], by);
    };
    return unwoven(within.x + 64 > tile_side ? part(0) | part(1) : part(0), 0);
  }
};

}  // namespace

template <typename Supply>
void count_tiles(const Supply& supply, unsigned long long* count, cudaStream_t stream) {
  launch(count_supplied<Supply>, warp_for_each(tiles_in(supply), stream), supply, count);
}

template <typename Supply>
void paste_tiles(const Pool& pool, const Supply& supply, Blend blend, cudaStream_t stream) {
  launch(paste_supplied<Supply>, warp_for_each(tiles_in(supply), stream), pool, supply, blend);
}

template void count_tiles(const Listed&, unsigned long long*, cudaStream_t);
template void count_tiles(const SoupArea&, unsigned long long*, cudaStream_t);
template void count_tiles(const BitmapArea&, unsigned long long*, cudaStream_t);
template void count_tiles(const BoardArea&, unsigned long long*, cudaStream_t);
template void paste_tiles(const Pool&, const Listed&, Blend, cudaStream_t);
template void paste_tiles(const Pool&, const SoupArea&, Blend, cudaStream_t);
template void paste_tiles(const Pool&, const BitmapArea&, Blend, cudaStream_t);
template void paste_tiles(const Pool&, const BoardArea&, Blend, cudaStream_t);

void gather_tiles(const TileList& from, Rect area, const TileList& to, unsigned long long* count,
                  cudaStream_t stream) {
  launch(gather_within, warp_for_each(from.count, stream), from, area, to, count);
}

void to_plain_order(const TileList& list, cudaStream_t stream) { reorder(list, true, stream); }
void from_plain_order(const TileList& list, cudaStream_t stream) { reorder(list, false, stream); }

void export_to_board(const Pool& pool, Point corner, const Board& board, Rect area,
                     cudaStream_t stream) {
  paste(board, area, PoolSource{pool, corner}, stream);
}

}  // namespace warplife::gpu::sparse
