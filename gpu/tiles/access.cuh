// What the kernels around the pool share. Each gives a warp to a tile.
#pragma once

#include "gpu/board/access.cuh"
#include "gpu/kernels/sparse/square.cuh"
#include "gpu/tiles/operations.hpp"

namespace warplife::gpu::sparse {

// Enough to fill any GPU, and few enough that what each warp does once costs nothing.
inline constexpr int64_t most_warps = 1 << 14;

inline Launch warp_for_each(int64_t tiles, cudaStream_t stream) {
  return linear(std::clamp<int64_t>(tiles, 1, most_warps) * warp_lanes, stream);
}

__device__ inline int64_t first_item() { return linear_thread() / warp_lanes; }
__device__ inline int64_t warps_in_grid() { return int64_t{gridDim.x} * blockDim.x / warp_lanes; }

// The cells of a tile's row that lie within `area`.
__device__ inline Group row_within(Spot spot, int y, Rect area) {
  const Point corner = cells_of(spot).corner();
  const Rect part = intersection({corner.x, corner.y + y, tile_side, 1}, area);
  const int first = part.empty() ? 0 : static_cast<int>(part.x - corner.x) + halo;
  return cell_range(first, first + static_cast<int>(part.width));
}

}  // namespace warplife::gpu::sparse
