// The generation at which a board ended, found by running it again from an earlier one.
#pragma once

#include "core/ending/check.hpp"
#include "core/ending/past.hpp"

namespace warplife {

struct Onset {
  Ending ending;  // It is exact.
  Pattern board;  // At that generation.
};

// None after a stop request, or if this past does not show it.
std::optional<Onset> find_onset(const Finding& finding, const Past& past,
                                const std::stop_token& stop);

}  // namespace warplife
