// A warp's square: a tile in the middle, and a halo pieced together from the eight around it.
// Each lane holds four whole rows, so cells only ever cross lanes upward and downward.
#pragma once

#include "gpu/kernels/fused/layout.cuh"
#include "gpu/kernels/sparse/pool.hpp"

namespace warplife::gpu::sparse {

// Lanes 0 to 8 each look after one of the nine tiles, in reading order.
inline constexpr int neighbourhood = 9;
inline constexpr int middle_lane = 4;

__device__ inline int own_lane() { return static_cast<int>(threadIdx.x) % warp_lanes; }

// The key of this lane's tile. 0 beyond a dead edge, and for the other lanes.
__device__ inline Key neighbour_key(const Terrain& terrain, Spot middle) {
  Spot spot{middle.x + own_lane() % 3 - 1, middle.y + own_lane() / 3 - 1};
  if (own_lane() >= neighbourhood) return 0;
  if (terrain.edges == Edges::open) return key_of(spot);
  const auto wrap = [](int& tile, int tiles) {
    const int before = tile;
    tile = tile < 0 ? tiles - 1 : tile == tiles ? 0 : tile;
    return tile != before;
  };
  const bool wrapped_x = wrap(spot.x, terrain.across.tiles);
  const bool wrapped_y = wrap(spot.y, terrain.down.tiles);
  return (wrapped_x || wrapped_y) && terrain.edges == Edges::dead ? 0 : key_of(spot);
}

// A tile along one axis, in the square's coordinates. Only the first and the last of a bounded
// board are cut short, and they lie that much closer to each other.
struct Span {
  int begin;
  int end;
  int to_previous;  // From its corner to that tile's.
  int to_next;
  bool is_first;
  bool is_last;

  __device__ Span(const Axis& axis, int tile)
      : is_first(axis.tiles > 0 && tile == 0), is_last(axis.tiles > 0 && tile == axis.tiles - 1) {
    const int over_the_seam = axis.length - (axis.tiles - 1) * tile_side;
    begin = halo + (is_first ? axis.first : 0);
    end = halo + (is_last ? axis.first + over_the_seam : tile_side);
    to_previous = is_first ? over_the_seam : tile_side;
    to_next = is_last ? over_the_seam : tile_side;
  }

  __device__ bool holds(int index) const { return index >= begin && index < end; }
  __device__ bool at_border() const { return is_first || is_last; }
  __device__ int board_begin() const { return is_first ? begin : 0; }
  __device__ int board_end() const { return is_last ? end : group_cells; }
};

struct Rows {
  Group row[lane_rows];
};

__device__ inline Group operator|(Group a, const Group& b) {
  for (int j = 0; j < group_words; ++j) a.word[j] |= b.word[j];
  return a;
}

__device__ inline Group operator^(Group a, const Group& b) {
  for (int j = 0; j < group_words; ++j) a.word[j] ^= b.word[j];
  return a;
}

__device__ inline bool any_cell(const Group& group) {
  return (group.word[0] | group.word[1] | group.word[2] | group.word[3]) != 0;
}

// Moves cells to the right, or with a negative count to the left, by less than a group.
__device__ __forceinline__ Group moved(const Group& group, int cells) {
  Group result;
  for (int j = 0; j < group_words; ++j) {
    // Choices, as an index that varies would put the group in memory.
    const int from = (j - cells) & 3;
    const uint32_t word = from == 0   ? group.word[0]
                          : from == 1 ? group.word[1]
                          : from == 2 ? group.word[2]
                                      : group.word[3];
    const int bits = (j - cells) >> 2;
    result.word[j] = bits >= 0 ? word >> bits : word << -bits;
  }
  return result;
}

// `slot` is that of this lane's tile. Cells that are more than a halo from the tile may be wrong.
__device__ __forceinline__ Rows load_square(const Pool& pool, const Span& across, const Span& down,
                                            unsigned slot) {
  Rows west;
  Rows middle;
  Rows east;
#pragma unroll
  for (int i = 0; i < lane_rows; ++i) {
    const int index = own_lane() * lane_rows + i;
    const int band = index < down.begin ? 0 : index < down.end ? 1 : 2;
    int y = index - halo + (band == 0 ? down.to_previous : band == 2 ? -down.to_next : 0);
    // A torus may be so small that the halo goes round it several times.
    const int height = pool.terrain.down.length;
    if (pool.terrain.down.tiles == 1) y = (y + halo * height) % height;
    y = min(max(y, 0), tile_side - 1);
    west.row[i] = pool.cells[__shfl_sync(all_lanes, slot, 3 * band)].row[y];
    middle.row[i] = pool.cells[__shfl_sync(all_lanes, slot, 3 * band + 1)].row[y];
    east.row[i] = pool.cells[__shfl_sync(all_lanes, slot, 3 * band + 2)].row[y];
  }

  const auto join = [&](int to_west, int to_east) {
#pragma unroll
    for (int i = 0; i < lane_rows; ++i) {
      middle.row[i] = middle.row[i] | moved(west.row[i], -to_west) | moved(east.row[i], to_east);
    }
  };
  if (!across.at_border()) {
    join(tile_side, tile_side);  // With constants, each word is a single shift.
  } else {
    for (int lap = 0; lap < halo; lap += pool.terrain.across.length) {
      join(across.to_previous + lap, across.to_next + lap);
    }
  }
  return middle;
}

}  // namespace warplife::gpu::sparse
