// A seeded monkey drives the real command queue, and the model says what it should see.
//   WARPLIFE_MONKEY_SECONDS  play each test this long, instead of its number of rounds
//   WARPLIFE_MONKEY_SEED     another seed than 1
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/life/engine_info.hpp"

namespace warplife::monkey {

struct Habits {
  bool measures = false;  // Live timings, races and sweeps.
  bool tours = false;     // It must see each engine, and `auto`, under each kind of rule.
  // If set, it mostly stays on `auto`, and calls this to make one engine seem the fastest.
  std::function<void(const std::string& engine)> favour;
};

struct Outing {
  int rounds = 0;
  Habits habits;
  // What shows that it was not idle. It plays on until it has met them all, so the machine's speed
  // does not matter, and fails if ten times the rounds are not enough.
  std::vector<std::string> sights;
  std::function<void(double share_done)> after_round = [](double) {};
};

void play(const EngineTable& table, const Outing& outing);

Seconds time_asked_for();  // 0 if none was.

}  // namespace warplife::monkey
