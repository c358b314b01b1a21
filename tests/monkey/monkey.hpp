// A seeded monkey drives the real command queue, and the model says what it should see.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "core/life/engine_info.hpp"

namespace warplife {

struct Habits {
  bool measures = true;  // Live timings, races and sweeps.
  // If set, it mostly stays on `auto`, and calls this to make one engine seem the fastest.
  std::function<void(const std::string& engine)> favour;
};

// What it met, so that a test can tell that it was not idle.
struct Sightings {
  std::map<std::string, int> rounds_on;  // By engine.
  int rounds_on_a_hashed_torus = 0;
  int rounds_far_out = 0;
  int moves = 0;  // Of `auto`, to a faster engine.
  std::set<std::string> moved_from;
  std::set<std::string> moved_to;
};

// Plays rounds until `after_round` returns false, or an assertion fails.
Sightings play_monkey(uint64_t seed, const EngineTable& table, const Habits& habits,
                      const std::function<bool()>& after_round);

}  // namespace warplife
