// `lookup`: any 3x3 rule of up to 256 states, at a byte a cell.
//
// A table of 256^9 neighbourhoods would fit nowhere, so the rule is a decision tree: each of the
// nine cells in turn picks a branch. That is nine loads, each of which waits for the one before,
// and they are what limits it. Two things make them cheaper:
//
// - A thread has four cells side by side, whose walks overlap their waits. It moves down the board,
//   so it loads each row once and not three times.
// - Lanes ask for unrelated entries. The L1 cache serves a warp one line at a time, but shared
//   memory serves 32 banks at once, so each block first copies the tree there if it fits.
#include "gpu/kernels/lookup/kernel.hpp"

#include "gpu/kernels/intrinsics.cuh"
#include "gpu/kernels/neighbours.cuh"

namespace warplife::gpu {
namespace {

constexpr int across = lookup_cells_across;
constexpr int block_threads = lookup_block.x * lookup_block.y;
constexpr uint64_t most_shared_bytes = 48 << 10;  // What every card gives a block unasked.

// A thread's cells in one row, and one more on either side.
struct RowStates {
  unsigned state[across + 2];
};

// It never reads a row's padding, which may hold what is no state.
__device__ RowStates load_row(const Board& board, int x, int y) {
  RowStates row;
  if (x > 0 && x + across < board.width && y >= 0 && y < board.height) {
    const uint8_t* first = board.row(y) + x;
    const uint32_t word = *reinterpret_cast<const uint32_t*>(first);
    row = {
        {first[-1], word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF, word >> 24, first[across]}};
  } else {
#pragma unroll
    for (int i = 0; i < across + 2; ++i) row.state[i] = cell_at(board, x - 1 + i, y);
  }
  return row;
}

// The next states of the middle row's four cells, a byte each. The order is tree_order's.
template <typename Entry>
__device__ uint32_t walk(const Entry* entries, const DeviceTree& tree, const RowStates& above,
                         const RowStates& middle, const RowStates& below) {
  unsigned node[across] = {};
  const auto branch = [&](const RowStates& row, int dx) {
#pragma unroll
    for (int i = 0; i < across; ++i)
      node[i] = entries[node[i] * tree.states + row.state[i + 1 + dx]];
  };
  if (tree.neighbours == 8) {
    branch(above, -1);
    branch(above, 1);
    branch(below, -1);
    branch(below, 1);
  }
  branch(above, 0);
  branch(middle, -1);
  branch(middle, 1);
  branch(below, 0);
  branch(middle, 0);
  return node[0] | node[1] << 8 | node[2] << 16 | node[3] << 24;
}

__device__ const void* copy_to_shared_memory(const DeviceTree& tree) {
  const auto* from = static_cast<const uint4*>(tree.entries);
  const auto count = static_cast<unsigned>(tree.bytes / sizeof(uint4));
  for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < count; i += block_threads) {
    shared_memory()[i] = from[i];
  }
  __syncthreads();
  return shared_memory();
}

template <typename Entry, bool shared>
__global__ void __launch_bounds__(block_threads) look_up(const LookupStep step) {
  const auto* entries =
      static_cast<const Entry*>(shared ? copy_to_shared_memory(step.tree) : step.tree.entries);
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * across;
  const int top = step.area.top +
                  static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y) * step.rows_per_thread;
  const int bottom = min(top + step.rows_per_thread, step.area.bottom);
  if (x >= step.area.right || top >= bottom) return;

  RowStates above = load_row(step.from, x, top - 1);
  RowStates middle = load_row(step.from, x, top);
  for (int y = top; y < bottom; ++y) {
    const RowStates below = load_row(step.from, x, y + 1);
    *reinterpret_cast<uint32_t*>(step.to.row(y) + x) =
        walk(entries, step.tree, above, middle, below);
    above = middle;
    middle = below;
  }
}

unsigned shared_bytes(const DeviceTree& tree) {
  return !tree.wide && tree.bytes <= most_shared_bytes ? static_cast<unsigned>(tree.bytes) : 0;
}

using LookUp = void (*)(LookupStep);

LookUp kernel_for(const DeviceTree& tree) {
  if (tree.wide) return look_up<uint32_t, false>;
  return shared_bytes(tree) > 0 ? look_up<uint16_t, true> : look_up<uint16_t, false>;
}

}  // namespace

void launch_lookup(const LookupStep& step, cudaStream_t stream) {
  const dim3 block(lookup_block.x, lookup_block.y);
  const Size cells = step.area.size();
  const Size threads{divide_up(cells.width, across), divide_up(cells.height, step.rows_per_thread)};
  launch(kernel_for(step.tree), {grid_for(threads, block), block, stream, shared_bytes(step.tree)},
         step);
}

KernelResources lookup_resources(const DeviceTree& tree) {
  const dim3 block(lookup_block.x, lookup_block.y);
  return kernel_resources(kernel_for(tree), {{}, block, nullptr, shared_bytes(tree)});
}

}  // namespace warplife::gpu
