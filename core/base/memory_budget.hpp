// How much of the free memory each of the program's large consumers may take.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/host_memory.hpp"

namespace warplife {

struct MemoryBudget {
  // The log of changes and the checkpoints.
  static uint64_t history() { return std::min(free_host_bytes() / 4, uint64_t{4} << 30); }

  // A board that must leave room for a second beside it: to grow, to be copied or to be timed.
  static uint64_t board(uint64_t free_on_its_processor) { return free_on_its_processor / 2; }

  // A store of squares, which already has `held` bytes. A collection maps a second one, and fills
  // it with some of what this leaves.
  static uint64_t squares(uint64_t held) {
    const uint64_t free = free_physical_bytes() + held;
    return std::min(
        {free / 4 * 3, free / 2 + (uint64_t{1} << 30), free_address_bytes() / 3 + held / 3});
  }
};

}  // namespace warplife
