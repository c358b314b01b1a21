// The memory that settling a soup takes, and the limits that follow from it.
#pragma once

#include <cstdint>

#include "core/soups/settle/patch.hpp"

namespace warplife::search {

inline constexpr int window_side = 64;
inline constexpr int given_up = -1;  // In place of a generation.

// A soup that passes one is given up. Short of them, all processors do exactly the same.
struct Limits {
  int side;  // Of the plane: a multiple of the window's.
  int patches;
  int ships;
  int generations;
};

// A ship that has been lifted off the plane, where it would have been in round 0.
struct Ship {
  Patch wake;   // Holds all its cells in the course of a round.
  Spot corner;  // Of the window that it is kept in.
  Spot drift;   // In a round.
};

// It starts as zeros, and can be used again as a soup leaves it.
template <int side, int most_ships>
struct Workspace {
  uint64_t planes[2][side * (side / window_side)];
  uint64_t hangar[2 * window_side * most_ships];  // One strip of windows. Loads read the next too.
  Ship ships[most_ships];
};

}  // namespace warplife::search
