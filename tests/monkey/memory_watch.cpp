#include "tests/monkey/memory_watch.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace warplife::monkey {
namespace {

constexpr int stretch_count = 10;
constexpr int warm_up = 3;  // Stretches in which the history fills, and kernels are loaded.
constexpr int64_t slack = 16 << 20;

int64_t resident_bytes() {
  malloc_trim(0);  // What the allocator keeps for later is no leak.
  int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

MemoryWatch::MemoryWatch(const EngineTable& table) : stretches_(stretch_count) {
  for (const EngineInfo& info : table) {
    if (info.processor.is_gpu && !info.processor.unavailable()) device_ = info.processor;
  }
}

void MemoryWatch::sample(double share_done) {
  Stretch& now = stretches_[std::min<size_t>(share_done * stretch_count, stretch_count - 1)];
  ++now.samples;
  now.host = std::min(now.host, resident_bytes());
  if (device_) now.device_free = std::max<int64_t>(now.device_free, device_->free_bytes());
}

void MemoryWatch::expect_flat() const {
  fmt::print("rounds  least on the host  most free on the GPU\n");
  for (const auto& [samples, host, device_free] : stretches_) {
    if (samples > 0)
      fmt::print("{:6} {:14} MiB {:17} MiB\n", samples, host >> 20, device_free >> 20);
  }
  const Stretch& warm = stretches_[warm_up];
  const Stretch& last = stretches_.back();
  ASSERT_GE(std::min(warm.samples, last.samples), 10) << "too few rounds to tell: play for longer";
  ASSERT_GT(last.host, 0);
  EXPECT_LE(last.host - warm.host, slack) << "host memory grew";
  EXPECT_LE(warm.device_free - last.device_free, slack) << "GPU memory grew";
}

}  // namespace warplife::monkey
