// The end of every census: a warp combines its lanes' tallies by shuffles, so that only one lane in
// 32 needs atomics.
#pragma once

#include "gpu/board/access.cuh"

namespace warplife::gpu {

template <typename AnyTally>
__device__ __forceinline__ void add_up(AnyTally own, AnyTally* total) {
  for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
    own.population += __shfl_xor_sync(all_lanes, own.population, distance);
    own.left = min(own.left, __shfl_xor_sync(all_lanes, own.left, distance));
    own.top = min(own.top, __shfl_xor_sync(all_lanes, own.top, distance));
    own.right = max(own.right, __shfl_xor_sync(all_lanes, own.right, distance));
    own.bottom = max(own.bottom, __shfl_xor_sync(all_lanes, own.bottom, distance));
  }
  if (threadIdx.x % warp_lanes != 0 || own.population == 0) return;
  atomicAdd(&total->population, own.population);
  atomicMin(&total->left, own.left);
  atomicMin(&total->top, own.top);
  atomicMax(&total->right, own.right);
  atomicMax(&total->bottom, own.bottom);
}

}  // namespace warplife::gpu
