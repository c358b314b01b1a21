// The GPU in use: CUDA's first device, which CUDA_VISIBLE_DEVICES can choose.
#pragma once

#include <optional>
#include <string>

#include "core/life/engine_info.hpp"
#include "core/life/hardware.hpp"

namespace warplife::gpu {

struct Device {
  GpuInfo info;
  int threads_per_multiprocessor = 0;
  uint64_t cache_bytes = 0;  // L2.
};

// Why there is no GPU to use, if there is none.
std::optional<std::string> device_unavailable();

// Throws Error if there is none.
const Device& device();

Processor device_processor();

}  // namespace warplife::gpu
