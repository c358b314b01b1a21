// On the plane a board need not repeat as a whole. It has ended once it is only objects that
// repeat, of which no two will ever meet.
#pragma once

#include "core/ending/check.hpp"
#include "core/ending/past.hpp"

namespace warplife {

// Of each cell, in proving that.
inline constexpr Seconds time_for_a_cell_of_ash{1e-6};

std::optional<Finding> find_ash(const Pattern& board, const Effort& effort,
                                const std::stop_token& stop);

// Whether the whole board comes back, within a fixed amount of work. Marks are ignored.
std::optional<Finding> find_return(const Pattern& board, const Int& longest_period,
                                   const std::stop_token& stop);

// Whether ships may have flown further than find_ash can follow.
bool too_old_for_ash(const Int& age);

// For such a board, from the way that it began. The ending is exact.
std::optional<Finding> find_ash_in(const Past& past, const std::stop_token& stop);

}  // namespace warplife
