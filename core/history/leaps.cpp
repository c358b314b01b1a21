#include "core/history/leaps.hpp"

#include <algorithm>

namespace warplife {

void Leaps::add(const Leap& leap) {
  Leap joined = leap;
  std::erase_if(leaps_, [&](const Leap& old) {
    if (old.board != leap.board || old.to < leap.from || leap.to < old.from) return false;
    const bool nothing_new = old.from <= leap.from && leap.to <= old.to;
    joined = {leap.board, std::min(joined.from, old.from), std::max(joined.to, old.to),
              nothing_new ? old.took : joined.took + old.took};
    return true;
  });
  if (joined.from < joined.to) leaps_.push_back(joined);
}

std::optional<Leap> Leaps::at(uint64_t board, const Int& generation) const {
  for (const Leap& leap : leaps_) {
    if (leap.board == board && leap.from <= generation && generation < leap.to) return leap;
  }
  return std::nullopt;
}

void Leaps::drop_after(uint64_t board, const Int& generation) {
  for (Leap& leap : leaps_) {
    if (leap.board == board) leap.to = std::min(leap.to, generation);
  }
  std::erase_if(leaps_, [](const Leap& leap) { return leap.to <= leap.from; });
}

}  // namespace warplife
