#include "core/life/rule.hpp"

#include <bit>

namespace warplife {

Rule::Rule(LifeLike counts)
    : Rule(from_function([counts](unsigned cells) {
        const unsigned allowed = (cells & centre) != 0 ? counts.survival : counts.birth;
        return (allowed >> std::popcount(cells & ~centre) & 1) != 0;
      })) {}

std::optional<LifeLike> Rule::life_like() const {
  LifeLike counts;
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    uint16_t& allowed = (cells & centre) != 0 ? counts.survival : counts.birth;
    if (next(cells)) allowed |= 1U << std::popcount(cells & ~centre);
  }
  return Rule(counts) == *this ? std::optional(counts) : std::nullopt;
}

bool Rule::mirror_symmetric() const {
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    const unsigned upside_down = (cells & 0700) >> 6 | (cells & 0070) | (cells & 0007) << 6;
    if (next(cells) != next(mirrored(cells)) || next(cells) != next(upside_down)) return false;
  }
  return true;
}

}  // namespace warplife
