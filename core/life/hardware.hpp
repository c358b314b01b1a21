// What measurements need to know of a processor.
#pragma once

#include <string>

namespace warplife {

struct GpuInfo {
  std::string name;
  std::string driver;
  int compute_capability = 0;  // 90 for 9.0.
  int multiprocessors = 0;
};

// Measured ceilings, in the units of Workload.
struct HardwareLimits {
  double bytes_per_second = 0;  // Of a large copy, counting reads and writes.
  double operations_per_second = 0;
  double seconds_per_launch = 0;
  double seconds_between_kernels = 0;  // The same, if the launches are queued already.
  double seconds_between_early_kernels = 0;
  double cache_bytes = 0;  // Of a GPU's L2.
  double cache_bytes_per_second = 0;
};

}  // namespace warplife
