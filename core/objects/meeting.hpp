// Whether things that repeat will ever come within reach of each other.
//
// Geometry gives the stretch of time in which their hulls overlap, and within that their cells are
// compared. Things that never meet evolve together, for ever, as each does alone.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/objects/cycle.hpp"

namespace warplife::objects {

// A box whose contents spread from now on, at any mix of two velocities. For a ship both are the
// same. For all that an engine has yet to emit, one is the engine's and one its output's.
struct Spread {
  Rect box;
  Velocity first;
  Velocity second;
};

Spread spread_of(const Track& track, int64_t time);

// False is a proof. True is only a suspicion.
bool may_meet(const Spread& a, const Spread& b, int64_t reach);

// The first time, `from` then on, at which they have cells within reach. If that would take too
// long to find, it is a time that is no later.
std::optional<int64_t> first_meeting(Inquiry& inquiry, const Track& a, const Track& b,
                                     int64_t from = 0);

// Calls `met` for the pairs that meet, until it returns false; and then returns false itself. The
// tracks are clusters over `window` generations, so those that stay put and repeat within it are
// known to be apart.
bool for_each_meeting(Inquiry& inquiry, std::span<const Track> tracks, int64_t window,
                      const std::function<bool(size_t a, size_t b, int64_t time)>& met);

}  // namespace warplife::objects
