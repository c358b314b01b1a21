// Advancing a world at the terminal, where whatever ends the work must leave something to report.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "core/life/world.hpp"

namespace warplife {

// A lack of memory, a limit, or a stop request, for which `work` returns false.
std::optional<std::string> what_cuts_short(const std::function<bool()>& work);

// Takes one slice, of at most that many generations. It may throw LimitReached to end the work.
using Slice = std::function<void(const Int& left)>;

// Calls `slice` until the world is that many generations on. A stop request, a lack of memory or a
// limit cuts it short, and leaves the world exact where it is. Returns the reason.
std::optional<std::string> advance_by_slices(const World& world, const Int& generations,
                                             const std::stop_token& stop, const Slice& slice,
                                             const std::function<bool()>& far_enough = {});

}  // namespace warplife
