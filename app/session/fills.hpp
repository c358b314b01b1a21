// Random fills. One that would hold the simulation up for long is asked about, or refused.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// With the next seed, which the Soup tab shows once the fill is made. Both may throw Error.
void fill_selection(Session& session);

void fill_board(Session& session, uint64_t seed);

}  // namespace warplife
