// The three neighbourhoods within the 3x3 square that notations can name.
#pragma once

#include "core/life/rule.hpp"

namespace warplife::rules {

// As masks of Rule's index. In octal, a digit is a row.
inline constexpr unsigned moore = 0757;
inline constexpr unsigned hexagonal = 0653;
inline constexpr unsigned von_neumann = 0252;

// Moore's for a Life-like rule, and otherwise the least that holds all the neighbours it heeds.
inline unsigned neighbours_of(const Rule& rule) {
  if (rule.written_counts()) return moore;
  for (const unsigned neighbours : {von_neumann, hexagonal}) {
    bool enough = true;
    for (unsigned cells = 0; cells < Rule::neighbourhoods && enough; ++cells) {
      enough = rule.next(cells) == rule.next(cells & (neighbours | Rule::centre));
    }
    if (enough) return neighbours;
  }
  return moore;
}

}  // namespace warplife::rules
