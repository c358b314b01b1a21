// Naming the object at a place, from the cells round it.
#pragma once

#include <optional>
#include <stop_token>

#include "core/life/pattern.hpp"
#include "core/objects/census.hpp"

namespace warplife::objects {

inline constexpr int64_t pointing_radius = 96;  // How many cells round it are worth having.

struct Pointed {
  Object object;
  Box box;
};

// None unless an object covers `cell`, or comes within `slack` of it, which nothing will touch for
// a whole period. Beyond the frame of the cells nothing is known, so it must be well inside that.
std::optional<Pointed> object_at(const Pattern& around, const Place& cell, int64_t slack,
                                 const std::stop_token& stop = {});

}  // namespace warplife::objects
