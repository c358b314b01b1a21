// Whether a long run's memory is flat, on the host and on the GPU.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "core/life/engine_info.hpp"

namespace warplife::monkey {

class MemoryWatch {
 public:
  explicit MemoryWatch(const EngineTable& table);

  void sample(double share_done);
  void expect_flat() const;  // Prints what it saw.

 private:
  // Buffers come and go, so a leak shows in the least that is held over a stretch of the run.
  struct Stretch {
    int samples = 0;
    int64_t host = std::numeric_limits<int64_t>::max();
    int64_t device_free = 0;
  };

  std::optional<Processor> device_;
  std::vector<Stretch> stretches_;
};

}  // namespace warplife::monkey
