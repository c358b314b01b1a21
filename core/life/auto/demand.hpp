// What a board's user asks of it, and what `auto` has done about that.
#pragma once

#include <string>

#include "core/base/clock.hpp"
#include "core/base/int.hpp"

namespace warplife {

enum class Hurry {
  none,      // The engine keeps up, so no other is tried.
  to_goal,   // Somebody waits for all the generations that are asked for.
  for_ever,  // There is no goal, and the engine cannot keep up with the speed asked for.
};

struct Demand {
  Hurry hurry = Hurry::to_goal;
  bool watched = false;  // The board must keep moving during a trial, and answer commands.
};

struct EngineMove {
  enum class Why { faster, no_room };

  std::string from;
  std::string to;
  Int generation;
  Why why = Why::faster;
  double speed_up = 0;  // As the trial measured it.
};

}  // namespace warplife
