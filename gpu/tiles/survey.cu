// Counting the pool's cells: all of them, or those under each texel of a view.
#include <climits>

#include "gpu/board/tally.cuh"
#include "gpu/kernels/sparse/directory.cuh"
#include "gpu/tiles/access.cuh"

namespace warplife::gpu::sparse {
namespace {

__device__ void add_tile(TileTally& tally, Spot spot, const Tile& tile) {
  const Point corner = cells_of(spot).corner();
  Group seen = {};
  for (int y = own_lane(); y < tile_side; y += warp_lanes) {
    const Group row = tile.row[y];
    if (!any_cell(row)) continue;
    seen = seen | row;
    tally.population += population(row);
    tally.top = std::min<long long>(tally.top, corner.y + y);
    tally.bottom = std::max<long long>(tally.bottom, corner.y + y + 1);
  }
  for (int j = 0; j < group_words; ++j) {
    if (seen.word[j] == 0) continue;
    const int64_t x = corner.x - halo + j;
    tally.left = std::min<long long>(tally.left, x + 4 * int64_t{__ffs(seen.word[j]) - 1});
    tally.right = std::max<long long>(tally.right, x + 4 * int64_t{31 - __clz(seen.word[j])} + 1);
  }
}

__global__ void tally_listed(const TileList list, TileTally own, TileTally* total) {
  for (int64_t index = first_item(); index < list.count; index += warps_in_grid()) {
    if (list.keys[index] != 0) add_tile(own, spot_of(list.keys[index]), list.tiles[index]);
  }
  add_up(own, total);
}

constexpr Rect cells_under(Rect texels, int level) {
  const int64_t side = int64_t{1} << level;
  return {texels.x * side, texels.y * side, texels.width * side, texels.height * side};
}

// A lane counts a piece of a tile: one texel wide, and no more rows than keep the other lanes busy.
__global__ void count_pieces(const TileList list, const Point origin, const Rect texels, int level,
                             unsigned long long* counts) {
  const int row_level = min(level, 4);
  const int64_t side = int64_t{1} << level;
  const int64_t rows = int64_t{1} << row_level;
  const Rect in_view = cells_under(texels, level);
  for (int64_t index = first_item(); index < list.count; index += warps_in_grid()) {
    if (list.keys[index] == 0) continue;
    const Rect tile = cells_of(spot_of(list.keys[index])).moved(-origin);
    const Rect seen = intersection(tile, in_view);
    if (seen.empty()) continue;
    const Point first{seen.x >> level, seen.y >> row_level};
    const int across = static_cast<int>(((seen.right() - 1) >> level) - first.x) + 1;
    const int down = static_cast<int>(((seen.bottom() - 1) >> row_level) - first.y) + 1;
    for (int i = own_lane(); i < across * down; i += warp_lanes) {
      const Point corner{(first.x + i % across) * side, (first.y + i / across) * rows};
      const Rect piece = intersection(rect_at(corner, {side, rows}), tile).moved(-tile.corner());
      const Group columns =
          cell_range(static_cast<int>(piece.x) + halo, static_cast<int>(piece.right()) + halo);
      const Group* row = &list.tiles[index].row[piece.y];
      unsigned long long count = 0;
      for (int y = 0; y < piece.height; ++y) count += population(row[y] & columns);
      const Point texel = Point{corner.x >> level, corner.y >> level} - texels.corner();
      if (count > 0) atomicAdd(&counts[texel.y * texels.width + texel.x], count);
    }
  }
}

// `in_view` counts cells from `origin`. A lane takes a texel at a time.
__global__ void cover_pieces(const Key* keys, int64_t spots, const Rect in_view, const Point origin,
                             const Rect texels, int level, unsigned long long* counts) {
  const int64_t side = int64_t{1} << level;
  for (int64_t index = first_item(); index < spots; index += warps_in_grid()) {
    const Rect seen = intersection(cells_of(spot_of(keys[index])).moved(-origin), in_view);
    if (seen.empty()) continue;
    const Point first{seen.x >> level, seen.y >> level};
    const int across = static_cast<int>(((seen.right() - 1) >> level) - first.x) + 1;
    const int down = static_cast<int>(((seen.bottom() - 1) >> level) - first.y) + 1;
    for (int i = own_lane(); i < across * down; i += warp_lanes) {
      const Point square = first + Point{i % across, i / across};
      const Rect piece = intersection({square.x * side, square.y * side, side, side}, seen);
      const Point texel = square - texels.corner();
      atomicAdd(&counts[texel.y * texels.width + texel.x],
                static_cast<unsigned long long>(piece.size().cells()));
    }
  }
}

__global__ void count_with_slots(const Pool pool, const Key* keys, int64_t spots,
                                 unsigned long long* count) {
  if (linear_thread() < spots && find(pool, keys[linear_thread()]).slot != 0) {
    atomicAdd(count, 1ULL);
  }
}

}  // namespace

TileTally empty_tally() { return {0, LLONG_MAX, LLONG_MAX, LLONG_MIN, LLONG_MIN}; }

void tally_tiles(const TileList& list, TileTally* tally, cudaStream_t stream) {
  launch(tally_listed, warp_for_each(list.count, stream), list, empty_tally(), tally);
}

void count_texels(const TileList& list, Point origin, Rect texels, int level,
                  unsigned long long* counts, cudaStream_t stream) {
  launch(count_pieces, warp_for_each(list.count, stream), list, origin, texels, level, counts);
}

void cover_texels(const Key* keys, int64_t spots, Rect board, Point origin, Rect texels, int level,
                  unsigned long long* counts, cudaStream_t stream) {
  const Rect in_view = intersection(cells_under(texels, level), board.moved(-origin));
  launch(cover_pieces, warp_for_each(spots, stream), keys, spots, in_view, origin, texels, level,
         counts);
}

void count_held(const Pool& pool, const Key* keys, int64_t spots, unsigned long long* count,
                cudaStream_t stream) {
  if (spots > 0) launch(count_with_slots, linear(spots, stream), pool, keys, spots, count);
}

}  // namespace warplife::gpu::sparse
