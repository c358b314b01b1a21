// Larger than Life and HROT: rules that count the live cells of a wide neighbourhood.
#pragma once

#include <string>
#include <vector>

#include "core/base/geometry.hpp"

namespace warplife {

// Only state 1 is counted. With more than two states, cells age as under Generations.
struct Ranged {
  static constexpr int longest_range = 500;

  int range = 1;
  int states = 2;
  // Offsets from the cell, its own among them. No two overlap, and Moore's square is a single one.
  std::vector<Rect> neighbourhood;
  // By the number of live neighbours, from none to all. The cell is not one of them.
  std::vector<bool> birth;
  std::vector<bool> survival;
  bool hexagonal = false;
  std::string text;  // As Golly spells it.

  bool operator==(const Ranged&) const = default;
};

}  // namespace warplife
