#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/base/clock.hpp"
#include "cpu/hashlife/base_case.hpp"
#include "cpu/hashlife/store.hpp"

namespace warplife::cpu::hashlife {

struct Goal {
  Id node = 0;
  int level = 0;
  int stride = 0;  // The log of the generations times the tree's magnification. At most level - 2.
  bool odd = false;  // It starts from an odd generation, and the rule minds.
};

// An attempt ends early at its deadline, on a stop request, or when the store is full. All that it
// had finished is in the store by then, so the next goes straight to where it left off.
struct Attempt {
  std::optional<Id> result;  // The goal's middle half.
  bool store_full = false;
  std::vector<Id> under_way;  // The nodes that the next will pass on its way there.
  uint64_t hits = 0;          // As NodeCounts has them.
  uint64_t misses = 0;
};

// Uses a thread for each of `reserves`.
Attempt attempt(Goal goal, Store& store, const BaseCase& rule, Workers& workers,
                std::span<Reserve> reserves, Instant deadline, const std::stop_token& stop);

}  // namespace warplife::cpu::hashlife
