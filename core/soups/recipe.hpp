#pragma once

#include <cstdint>
#include <string>

#include "core/life/rule.hpp"
#include "core/life/symmetry.hpp"

namespace warplife::search {

// All that decides a search's results.
struct Recipe {
  std::string prefix;
  Rule rule;
  Symmetry symmetry = Symmetry::c1;

  std::string seed(uint64_t soup) const { return prefix + std::to_string(soup); }
  bool operator==(const Recipe&) const = default;
};

// The rule as a recipe takes it: plain, with no B0. Throws Error with why there is none.
Rule searchable(const Rule& rule);

// Throws Error unless its seeds can be printed and saved as they are.
void check_prefix(const std::string& prefix);

}  // namespace warplife::search
