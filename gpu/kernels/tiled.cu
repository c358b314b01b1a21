// `tiled`: a block stages a tile and its halo in shared memory, with wide loads.
//
// `per-cell` spends dozens of instructions on each byte. Here a thread moves 16 cells with one
// load, the border is minded once, while staging, and the sums work on four cells at once, because
// four bytes that stay below 256 add as one word. What limits it is memory: each cell is a byte in
// and a byte out, to carry one bit.
#include "gpu/kernels/intrinsics.cuh"
#include "gpu/kernels/neighbours.cuh"
#include "gpu/kernels/step.hpp"

namespace warplife::gpu {
namespace {

constexpr int chunk_cells = 16;
constexpr int rows_per_thread = 4;

struct alignas(16) Chunk {
  uint32_t word[4];
};

// The 16 cells from (x, y). Only those on the board or next to it mean anything.
__device__ Chunk load_chunk(const Board& board, int x, int y) {
  y = across_border(y, board.height, board.edges);
  Chunk chunk = {};
  if (y == nowhere) return chunk;
  if (x >= 0 && x < board.width) chunk = *reinterpret_cast<const Chunk*>(board.row(y) + x);
  if (x < 0) chunk.word[3] = cell_at(board, -1, y) << 24;
  if (const int beyond = board.width - x; beyond >= 0 && beyond < chunk_cells) {
    const uint32_t cell = cell_at(board, board.width, y);
    const int bit = beyond % 4 * 8;
    for (int j = 0; j < 4; ++j) {  // Indexing by a variable would put the chunk in local memory.
      if (j == beyond / 4) chunk.word[j] = (chunk.word[j] & ((1U << bit) - 1)) | cell << bit;
    }
  }
  return chunk;
}

// Each cell of a staged chunk plus the cells left and right of it.
__device__ Chunk sum_across(const Chunk* staged) {
  const Chunk own = *staged;
  const uint32_t words[] = {staged[-1].word[3], own.word[0], own.word[1],
                            own.word[2],        own.word[3], staged[1].word[0]};
  Chunk sum;
  for (int j = 0; j < 4; ++j) {
    sum.word[j] = __funnelshift_l(words[j], words[j + 1], 8) + words[j + 1] +
                  __funnelshift_r(words[j + 1], words[j + 2], 8);
  }
  return sum;
}

// `totals` count the cell itself, so 8 more for a live one makes the rule's index.
__device__ uint32_t next_four(uint32_t cells, uint32_t totals, uint32_t rule) {
  const uint32_t indices = totals + 8 * cells;
  uint32_t next = 0;
  for (int bit = 0; bit < 32; bit += 8) next |= (rule >> (indices >> bit & 31) & 1) << bit;
  return next;
}

__global__ void step_tile(const Step step) {
  const int columns = static_cast<int>(blockDim.x);
  const int rows = static_cast<int>(blockDim.y) * rows_per_thread;
  const int left = step.area.left + static_cast<int>(blockIdx.x) * columns * chunk_cells;
  const int top = step.area.top + static_cast<int>(blockIdx.y) * rows;
  const int column = static_cast<int>(threadIdx.x);
  const int first_row = static_cast<int>(threadIdx.y) * rows_per_thread;
  const auto staged = [&](int at_column, int at_row) {  // Each from -1, for the halo.
    return reinterpret_cast<Chunk*>(shared_memory()) + (at_row + 1) * (columns + 2) + at_column + 1;
  };
  const auto load = [&](int at_column, int at_row) {
    return load_chunk(step.from, left + at_column * chunk_cells, top + at_row);
  };

  // All four loads are under way before the first is needed.
  Chunk own[rows_per_thread];
  for (int i = 0; i < rows_per_thread; ++i) own[i] = load(column, first_row + i);

  // The threads share out the halo: its top and bottom rows first, then its sides.
  const int lids = 2 * (columns + 2);
  for (int i = static_cast<int>(threadIdx.y) * columns + column; i < lids + 2 * rows;
       i += columns * static_cast<int>(blockDim.y)) {
    const int at_column = i < lids ? i / 2 - 1 : (i % 2 == 0 ? -1 : columns);
    const int at_row = i < lids ? (i % 2 == 0 ? -1 : rows) : (i - lids) / 2;
    *staged(at_column, at_row) = load(at_column, at_row);
  }
  for (int i = 0; i < rows_per_thread; ++i) *staged(column, first_row + i) = own[i];
  __syncthreads();

  const int x = left + column * chunk_cells;
  Chunk above = sum_across(staged(column, first_row - 1));
  Chunk middle = sum_across(staged(column, first_row));
  for (int i = 0; i < rows_per_thread; ++i) {
    const Chunk below = sum_across(staged(column, first_row + i + 1));
    Chunk next;
    for (int j = 0; j < 4; ++j) {
      const uint32_t totals = above.word[j] + middle.word[j] + below.word[j];
      next.word[j] = next_four(own[i].word[j], totals, step.rule.by_count);
    }
    const int y = top + first_row + i;
    if (x < step.area.right && y < step.area.bottom) {
      *reinterpret_cast<Chunk*>(step.to.row(y) + x) = next;
    }
    above = middle;
    middle = below;
  }
}

Launch shape_for(Size area, dim3 block, cudaStream_t stream) {
  const Size threads{divide_up(area.width, chunk_cells), divide_up(area.height, rows_per_thread)};
  const unsigned staged_chunks = (block.x + 2) * (block.y * rows_per_thread + 2);
  return {grid_for(threads, block), block, stream, staged_chunks * unsigned{sizeof(Chunk)}};
}

void run(const Step& step, dim3 block, cudaStream_t stream) {
  launch(step_tile, shape_for(step.area.size(), block, stream), step);
}

KernelResources resources(dim3 block) {
  return kernel_resources(step_tile, shape_for({}, block, nullptr));
}

}  // namespace

StepKernel tiled_kernel() {
  StepKernel kernel{};
  kernel.run = run;
  kernel.resources = resources;
  kernel.blocks = {{{32, 8}, {32, 4}, {32, 16}, {16, 16}, {64, 4}, {8, 8}, {32, 1}}};
  kernel.division.cells = {chunk_cells, rows_per_thread};
  kernel.division.load_cells = chunk_cells;
  kernel.division.halo = {chunk_cells, 1};
  kernel.operations_per_cell = 5.6;
  kernel.cache_operations_per_cell = 0.07;
  return kernel;
}

}  // namespace warplife::gpu
