#include "core/history/leaps.hpp"

#include <algorithm>

namespace warplife {

void Leaps::add(const Leap& leap) {
  Leap joined = leap;
  std::erase_if(leaps_, [&](const Leap& old) {
    if (old.board != leap.board || old.engine != leap.engine) return false;
    if (old.to < leap.from || leap.to < old.from) return false;
    const bool nothing_new = old.from <= leap.from && leap.to <= old.to;
    joined = {leap.board, leap.engine, std::min(joined.from, old.from), std::max(joined.to, old.to),
              nothing_new ? old.took : joined.took + old.took};
    return true;
  });
  if (joined.from < joined.to) leaps_.push_back(joined);
}

std::optional<Leap> Leaps::at(uint64_t board, const Int& generation) const {
  std::optional<Leap> furthest;
  for (const Leap& leap : leaps_) {
    if (leap.leads_on_from(board, generation) && (!furthest || leap.to > furthest->to)) {
      furthest = leap;
    }
  }
  return furthest;
}

bool Leaps::held_by(const std::string& engine, uint64_t board, const Int& generation) const {
  return std::ranges::any_of(leaps_, [&](const Leap& leap) {
    return leap.engine == engine && leap.board == board && leap.from <= generation &&
           generation <= leap.to;
  });
}

bool Leaps::any_between(uint64_t board, const Int& from, const Int& to) const {
  return std::ranges::any_of(leaps_, [&](const Leap& leap) {
    return leap.board == board && leap.from < to && from < leap.to;
  });
}

void Leaps::drop(const Leap& leap) {
  std::erase_if(leaps_, [&](const Leap& old) {
    return old.engine == leap.engine && old.leads_on_from(leap.board, leap.from);
  });
}

void Leaps::drop_after(uint64_t board, const Int& generation) {
  for (Leap& leap : leaps_) {
    if (leap.board == board) leap.to = std::min(leap.to, generation);
  }
  std::erase_if(leaps_, [](const Leap& leap) { return leap.to <= leap.from; });
}

}  // namespace warplife
