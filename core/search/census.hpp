// A search's results. They depend only on the recipe and the number of soups.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/soups/sightings.hpp"
#include "core/soups/soups.hpp"

namespace warplife::search {

struct LongLife {
  uint64_t soup = 0;
  int64_t lifespan = 0;

  bool operator==(const LongLife&) const = default;
};

using Oddities = SightingsOf<100>;

struct Census {
  static constexpr size_t long_lives_kept = 10;

  Recipe recipe;
  uint64_t soups = 0;                        // The first so many.
  std::map<std::string, Sightings> objects;  // By apgcode.
  // Soups whose objects are not counted: proven to grow for ever, and past the budget.
  Oddities growing;
  Oddities unsettled;
  std::vector<LongLife> longest_lived;  // The longest first, then the earliest.

  void add(const Census& more);
  void add(LongLife life);
  int64_t lifespan_to_match() const;  // A shorter life would not be kept.

  bool operator==(const Census&) const = default;
};

struct Find {
  std::string apgcode;
  std::string name;  // Empty if it has none.
  Sightings sightings;
};

std::vector<Find> commonest_first(const Census& census);

}  // namespace warplife::search
