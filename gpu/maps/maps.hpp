// The engines' work maps. Each is made from the values that its launches are, and inverts the
// kernel's index arithmetic. The shim's tests hold it to what the kernel's threads really do.
#pragma once

#include <memory>

#include "core/life/work_map.hpp"
#include "gpu/kernels/fused/plan.hpp"
#include "gpu/kernels/sparse/pool.hpp"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {

static_assert(lanes_in_warp == warp_lanes);

// Launches of `launch_area` each cover the board, in reading order.
std::shared_ptr<const WorkMap> step_map(const Board& board, const StepKernel& kernel, dim3 block,
                                        Size launch_area);

std::shared_ptr<const WorkMap> fused_map(const Board& board, const Plan& plan);

// `board` is in the pool's coordinates, which start at `origin`.
std::shared_ptr<const WorkMap> sparse_map(Rect board, Edges edges, const Place& origin);

// A lane's load of the `cells` aligned cells that hold `cell`.
inline LaneLoad load_from(const Board& board, int lane, Point cell, int cells) {
  const int in_byte = board.layout == Layout::bytes ? 1 : 8;
  const Rect all = whole({board.width, board.height});
  const int64_t x = cell.x / cells * cells;
  const int64_t address = cell.y * board.pitch + x / in_byte;
  const Rect fetched{x - address % sector_bytes * in_byte, cell.y, int64_t{sector_bytes} * in_byte,
                     1};
  return {lane, address, cells / in_byte, intersection({x, cell.y, cells, 1}, all),
          intersection(fetched, all)};
}

}  // namespace warplife::gpu
