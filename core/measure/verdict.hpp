// What holds an engine back, and where its time goes.
#pragma once

#include <optional>

#include "core/life/hardware.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

enum class Bound { launches, memory, arithmetic };

enum class Memory {
  main,
  shared_cache,  // The board fits in the GPU's L2.
  first_cache,   // Each line that a warp's access touches takes a turn of its L1.
};

// These add up to 1. The first two are the time in which the busiest unit works.
struct TimeShares {
  double useful = 0;
  double repeated = 0;
  double waiting = 0;  // A kernel runs, and that unit has nothing to do.
  double idle = 0;     // No kernel runs.
};

struct Verdict {
  Bound bound = Bound::launches;
  // The time that this limit alone would need, with each cell counted once, over the time taken.
  double share = 0;
  bool by_delay = false;  // No unit is busy: it is memory's delay, which no rate shows.

  double memory = 0;  // How busy each is, repeated work included.
  double arithmetic = 0;
  Memory busiest_memory = Memory::main;
  TimeShares time;
};

// None without a timing, limits or a model. A CPU engine's result brings its own limits.
std::optional<Verdict> verdict(const Measurement& result,
                               const std::optional<HardwareLimits>& gpu_limits);

}  // namespace warplife::measure
