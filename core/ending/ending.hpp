// What is known of a board that has died, frozen or begun to repeat.
#pragma once

#include "core/base/int.hpp"

namespace warplife {

// It is only ever made from a comparison of cells. On the plane, ships that escape do not count,
// but if there is nothing else, the period is theirs.
struct Ending {
  Int period;
  Int since;           // A generation from which it holds.
  bool exact = false;  // None before that one does, since the board was last changed.
  bool died = false;   // Nothing is left, but for any ships.
  bool ships = false;

  bool operator==(const Ending&) const = default;
};

}  // namespace warplife
