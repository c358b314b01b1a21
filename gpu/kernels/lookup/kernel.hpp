// What the host tells the kernel of `lookup`.
#pragma once

#include "gpu/kernels/step.hpp"

namespace warplife::gpu {

inline constexpr int lookup_cells_across = 4;  // Of a thread: one word.
inline constexpr BlockShape lookup_block = {64, 8};

// A RuleTree whose entries number the nodes, where a RuleTree's say where they start. That lets
// nearly every tree have entries of 16 bits. The root is node 0.
struct DeviceTree {
  const void* entries;
  uint64_t bytes;  // A multiple of 16.
  bool wide;       // Its entries have 32 bits.
  int states;
  int neighbours;
};

struct LookupStep {
  Board from;
  Board to;
  Area area;
  DeviceTree tree;
  int rows_per_thread;
};

void launch_lookup(const LookupStep& step, cudaStream_t stream);
KernelResources lookup_resources(const DeviceTree& tree);

}  // namespace warplife::gpu
