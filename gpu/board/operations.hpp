// What can be done to a board of any layout besides advancing it. Each call queues its kernels.
#pragma once

#include <cuda_runtime.h>

#include "core/life/soup.hpp"
#include "core/life/view.hpp"
#include "gpu/kernels/board.hpp"

namespace warplife::gpu {

// `words` is device memory, laid out as a Bitmap of the area's size.
void export_cells(const Board& board, Rect area, uint64_t* words, cudaStream_t stream);
void import_cells(const Board& board, Rect area, const uint64_t* words, cudaStream_t stream);

void fill_cells(const Board& board, Rect area, Soup soup, cudaStream_t stream);
void copy_cells(const Board& board, Rect area, const Board& source, Point source_corner,
                cudaStream_t stream);

// For boards of groups, and a turn that swaps the axes.
void transpose_cells(const Board& from, const Board& to, Turn turn, cudaStream_t stream);

struct Tally {
  unsigned long long population;  // The type that atomicAdd takes.
  int left;
  int top;
  int right;
  int bottom;
};

// Adds the board's live cells to a tally in device memory.
void tally_cells(const Board& board, Tally* tally, cudaStream_t stream);

// `scratch` holds view_scratch_bytes() zeros.
uint64_t view_scratch_bytes(ViewRegion region);
void reduce_cells(const Board& board, ViewRegion region, void* scratch, Shade* shades,
                  cudaStream_t stream);

void shade_counts(const unsigned long long* counts, int64_t texels, int level, Shade* shades,
                  cudaStream_t stream);

void write_surface(const Shade* shades, Size size, cudaSurfaceObject_t surface,
                   cudaStream_t stream);

}  // namespace warplife::gpu
