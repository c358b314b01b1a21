// The board that a command asks for, where it leaves something to the present one. The history
// logs the result, so a replay does not depend on the engine.
#pragma once

#include "core/history/timeline.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

inline constexpr std::string_view random_fill_name = "random fill";  // In the history.

// None if the board did not begin as a soup that filled it.
std::optional<Size> size_of_first_soup(const Timeline& timeline);

bool is_untouched_soup(const Timeline& timeline);

Size default_soup_size(const Timeline& timeline);

// Throws Error if the soup is too large for the board, or for its symmetry.
Start refilled(const Timeline& timeline, const command::RandomFill& fill);

// Throws Error if open edges are to be closed round a pattern that no grid can hold.
BoardSpec reshaped(const World& world, const command::Reshape& change);

// A sentence about the cells or states that such a board could not keep, if there are any.
std::optional<std::string> loss_in_reshaping(const World& world, const BoardSpec& spec);
std::optional<std::string> loss_of_states(const Cells& before, const Cells& after,
                                          const Rule& from);

}  // namespace warplife
