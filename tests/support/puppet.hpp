// A real engine whose clock, and whose faults, a test controls. That is how `auto` is made to move.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "core/life/engine_info.hpp"

namespace warplife {

struct Strings {
  std::atomic<double> seconds_a_generation = 1e-9;  // What it reports, whatever it took.
  std::atomic<bool> lost = false;                   // Every call throws DeviceLost.
  std::atomic<bool> lost_once_it_runs = false;
  std::atomic<uint64_t> tile_bytes = 0;  // If not 0, what it claims to keep in tiles.

  std::atomic<int64_t> made = 0;
  std::atomic<int64_t> fills = 0;
  std::atomic<int64_t> reads = 0;
  std::atomic<int64_t> snapshots = 0;
};

// `auto` takes it to be worth a trial on any board.
EngineInfo puppet(const EngineInfo& real, const std::shared_ptr<Strings>& strings);

}  // namespace warplife
