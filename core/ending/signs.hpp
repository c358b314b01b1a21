// Cheap signs that a board has ended, from looks at whichever generations its slices end on.
//
// No look needs to be a period after another. Among n looks there are n²/2 gaps, so a cycle of P
// generations shows the same board twice after about √P looks.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/life/world.hpp"

namespace warplife {

// What has come before.
struct Sign {
  enum class Kind {
    none,
    // Only on the plane, where ships that escape change every picture but not the population.
    population,
    steady_population,
    picture
  };

  Kind kind = Kind::none;
  Int population;
  Int gap;  // Generations since that picture. The period is then no longer.
};

class Signs {
 public:
  // Counts the cells. Only if the count has come before does it also take a small view.
  Sign look(const World& world);

 private:
  Int gap_to_same_picture(const World& world, const Extent& extent);  // 0 if there is none.

  int64_t looks_ = 0;
  int familiar_looks_ = 0;                             // In a row, each with a recent population.
  std::unordered_map<int64_t, int64_t> last_look_at_;  // By population.
  std::unordered_map<size_t, Int> first_seen_at_;      // By the hash of a picture.
};

}  // namespace warplife
