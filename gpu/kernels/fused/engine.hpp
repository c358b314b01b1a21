// `fused`: `packed`, many generations a launch.
//
// `packed` waits for memory, so the way on is to do more with each load. Read in this order:
//   layout.cuh       how cells are packed, and why their columns are interleaved
//   circuit.cuh      B3/S23 as logic gates; other_rules.cuh has the rest
//   pipeline.cuh     generations as stages in registers
//   strips.cuh       the kernel for large boards
//   tiles.cuh        the kernel for small ones
//   beyond.cuh       edges
//   plan.cpp         the choice between the two kernels
#pragma once

#include <memory>

#include "core/life/engine_info.hpp"

namespace warplife::gpu {

// What the engine may count on. Tests choose otherwise, to reach every path on any machine.
struct FusedMeans {
  int multiprocessors = 0;
  bool has_nvrtc = false;
  bool force_strips = false;
};

std::unique_ptr<Engine> make_fused_with(const BoardSpec& spec, FusedMeans means);

}  // namespace warplife::gpu
