// What an engine that skips work has to show for it.
#pragma once

#include <cstdint>
#include <variant>

#include "core/life/workload.hpp"

namespace warplife {

struct TileCounts {
  int64_t awake = 0;     // The next pass computes these. Some are empty, beside life.
  int64_t asleep = 0;    // These hold cells, and it leaves them alone.
  int64_t capacity = 0;  // Of the pool.
  int side = 0;          // Of a tile, in cells.
  uint64_t bytes = 0;
  Workload spent;  // On all of its passes so far.
};

struct NodeCounts {
  uint64_t nodes = 0;
  uint64_t hits = 0;    // Squares whose future was remembered.
  uint64_t misses = 0;  // Those whose future had to be worked out.
  uint64_t collections = 0;
  uint64_t bytes = 0;
};

using EngineCounts = std::variant<std::monostate, TileCounts, NodeCounts>;

}  // namespace warplife
