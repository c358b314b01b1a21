// What can be done to a board of any layout besides advancing it. Each call queues its kernels.
#pragma once

#include <cuda_runtime.h>

#include "core/life/soup.hpp"
#include "core/life/view.hpp"
#include "gpu/kernels/board.hpp"

namespace warplife::gpu {

// `words` is device memory, laid out as one plane of a Bitmap of the area's size.
void export_cells(const Board& board, Rect area, int plane, uint64_t* words, cudaStream_t stream);
void import_cells(const Board& board, Rect area, int plane, const uint64_t* words,
                  cudaStream_t stream);

void clear_planes(const Board& board, Rect area, int first_plane, cudaStream_t stream);

// `states` is as Rule::soup_states.
void fill_cells(const Board& board, Rect area, Soup soup, int states, cudaStream_t stream);

// The boards have as many planes.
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

// The same for a board of more than two states. All is device memory, and colours are 0xRRGGBB.
struct ColouredTexels {
  const uint32_t* palette;  // For every state that the planes could hold.
  Shade* shades;
  uint32_t* colours;
};

uint64_t colour_scratch_bytes(ViewRegion region);
void reduce_states(const Board& board, ViewRegion region, void* scratch, ColouredTexels texels,
                   cudaStream_t stream);

void shade_counts(const unsigned long long* counts, int64_t texels, int level, Shade* shades,
                  cudaStream_t stream);

// For a surface of one 16-bit channel, and for one of RGBA bytes.
void write_surface(const Shade* shades, Size size, cudaSurfaceObject_t surface,
                   cudaStream_t stream);
void write_surface(const uint32_t* colours, Size size, cudaSurfaceObject_t surface,
                   cudaStream_t stream);

}  // namespace warplife::gpu
