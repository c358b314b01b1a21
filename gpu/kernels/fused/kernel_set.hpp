// The kernels for one rule.
#pragma once

#include <functional>
#include <memory>

#include "core/life/rule.hpp"
#include "gpu/kernel.hpp"
#include "gpu/kernels/board.hpp"
#include "gpu/kernels/fused/jobs.hpp"

namespace warplife::gpu {

// Functions, because a kernel that NVRTC must compile should wait until it is needed.
struct KernelSet {
  double gates = 0;  // For each word of cells.
  int depth = 0;
  TileKinds tile_kinds;
  std::function<std::shared_ptr<const Kernel>(bool dead_edges)> strips;
  std::function<std::shared_ptr<const Kernel>(int rows_per_thread, bool dead_edges)> tiles;
};

// Built into the program: B3/S23, and the slower circuits that take their rule as data.
KernelSet conway_kernels();
KernelSet any_counts_kernels();
KernelSet any_table_kernels();

// With the rule's own circuit, by NVRTC.
KernelSet compiled_kernels(const Rule& rule);

// Fills in StripJob::seams.
void assemble_seams(const Board& board, Group* seams, cudaStream_t stream);

}  // namespace warplife::gpu
