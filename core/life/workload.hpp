// What a generation costs an engine, and the shape of its launches.
#pragma once

#include <optional>
#include <string_view>

namespace warplife {

struct BlockShape {
  int x = 0;
  int y = 0;

  bool operator==(const BlockShape&) const = default;
};

// What CUDA reports of an engine's main kernel.
struct KernelResources {
  int registers_per_thread = 0;
  int shared_bytes_per_block = 0;
  int threads_per_block = 0;
  double occupancy = 0;  // Resident warps as a share of the most a multiprocessor holds.
};

// A model of what one generation of this board costs.
struct Workload {
  double launches = 0;
  double bytes = 0;       // Read from and written to main memory.
  double operations = 0;  // 32-bit integer and logic operations.
  std::optional<KernelResources> kernel;

  // Those count each cell once. These go on halos, and on threads that have no cells.
  double repeated_operations = 0;
  double cache_operations = 0;  // Turns of a GPU's L1: one for each line that an access touches.

  bool launches_early = false;  // Each is set up while the one before still runs.
  std::string_view source;      // The end of the running kernel's path, if its engine has several.

  Workload times(double factor) const {
    Workload scaled = *this;
    scaled.launches *= factor;
    scaled.bytes *= factor;
    scaled.operations *= factor;
    scaled.repeated_operations *= factor;
    scaled.cache_operations *= factor;
    return scaled;
  }
};

}  // namespace warplife
